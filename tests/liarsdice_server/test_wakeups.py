"""Nobody rereads unasked, so whatever changes what a stream would say must wake that stream."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.models import Season as SeasonRow
from clubs.season_feed import _progress
from games.live.snapshot import take_snapshot
from games.services import matchmaking, refereeing
from liarsdice_server.news import wakeups
from players.models import Player as Account
from tests.support.clients import Game, Player, ok
from tests.support.clubs import Club
from tests.support.seasons import Season
from tests.support.tournaments import Event
from tournaments.news import season_topic

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def woken(monkeypatch):
    topics = set()
    monkeypatch.setattr(wakeups, "listeners", [topics.update])
    return topics


@pytest.fixture
def step(woken):
    """Fails if the block changes nobody's stream, or changes one that it does not wake."""

    def readings():
        since = timezone.now() - timedelta(hours=1)
        found = {(season_topic(each.id),): _progress(each) for each in SeasonRow.objects.all()}
        for each in Account.objects.all():
            topics = wakeups.player_topic(each.id), wakeups.access_topic(each.id)
            found[topics] = take_snapshot(each, since)
        return found

    @contextmanager
    def step():
        before = readings()
        woken.clear()
        yield
        changed = [topics for topics, now in readings().items() if before.get(topics, now) != now]
        assert changed and [each for each in changed if woken.isdisjoint(each)] == []

    return step


def test_those_invited_to_a_table_hear_when_their_invitation_closes(step, ann, bo, cy):
    for close in (
        lambda game: game.join(bo),
        lambda game: ann.post(f"{game.path}/cancel"),
        lambda game: cy.post("/me/blocks", {"username": "ann"}),
    ):
        game = Game(ann, max_seats=2)
        with step():
            ok(ann.post(f"{game.path}/invitations", {"username": "cy"}), 201)
        with step():
            assert close(game).status_code < 300
    with step():
        ok(cy.delete(f"/me/blocks/{ann.id}"), 204)


def test_all_who_have_a_part_in_a_tournament_hear_of_each_change(step, ann, bo, cy):
    Player.registered("dee")
    with step():
        event = Event(ann, rounds=1)
    for act in (
        lambda: ok(event.order("invitations", {"usernames": ["cy", "dee"]})),
        lambda: ok(event.join(bo)),
        lambda: ok(event.join(cy)),
        event.start,
        event.play_out,
    ):
        with step():
            act()


def test_a_seasons_followers_hear_of_each_entry_and_each_table(step, ann, bo, cy):
    season = Season(Club(ann, [bo, cy]), tournament={"rounds": 2})
    with step():
        event = season.enter(bo, cy)
    with step():
        event.start()
    with step():
        event.tables()[0].end()


def test_a_search_that_expires_wakes_its_player(woken, ann, clock):
    ok(ann.post("/matchmaking", {"turn_seconds": 30}), 201)
    clock.skip(days=1)
    woken.clear()
    matchmaking.match_all()
    assert wakeups.player_topic(ann.id) in woken


@pytest.mark.django_db
def test_maintenance_has_every_waiter_look_again(ann):
    losses = [wakeups.last_loss()]
    for switch in (refereeing.pause_clocks, refereeing.resume_clocks):
        switch(actor=Account.objects.get(id=ann.id), reason="An upgrade")
        losses.append(wakeups.last_loss())
    assert len(set(losses)) == 3
