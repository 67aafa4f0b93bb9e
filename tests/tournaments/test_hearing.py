"""What is done to an entrant while they are away reaches them, and stays in their lists."""

from games.services import deadlines
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import ok
from tests.support.mail import send_due
from tests.support.push import pushed
from tests.support.streams import messages_in
from tests.support.tournaments import Event, crowd
from tournaments.services import moderation


def mailed(clock):
    clock.skip(minutes=3)
    return " ".join(mail.subject + mail.body for mail in send_due())


def give_addresses(*players):
    accounts = Account.objects.filter(id__in=[player.id for player in players])
    accounts.update(email="a@example.org", email_confirmed=True)


def listed(player, query):
    return [row["id"] for row in player.everything(f"/me/tournaments?{query}")]


def cancel_as_operator(event, **options):
    operator = Account.objects.create_user("op")
    moderation.cancel(actor=operator, reason="x", tournament_id=event.id, **options)
    event.carry_on()


def test_a_cancelled_tournament_is_among_the_past_ones_which_start_with_the_last_to_end(ann, bo):
    cancelled, finished, waiting = (Event(ann, [ann, bo], rounds=1) for _ in range(3))
    finished.start().play_out()
    ok(cancelled.order("cancel"))
    assert listed(bo, "over=true&limit=1") == [cancelled.id, finished.id]
    assert listed(bo, "over=false") == [waiting.id]


def test_a_name_that_an_operator_cancels_reaches_nobody(ann, bo, cy, anyone, clock, push_service):
    give_addresses(ann, bo, cy)
    phone = push_service.subscribe(bo)
    event = Event(ann, [ann, bo], name="Rude word", visibility="public", rated=True)
    ok(event.order("invitations", {"usernames": ["cy"]}))
    [table] = event.start().tables()
    assert Delivery.objects.filter(kind="tournament_round", status="pending").exists()
    cancel_as_operator(event)
    pushes, mail = str(pushed(phone, clock)), mailed(clock)
    for told in (pushes, mail):
        assert "An operator called it off. Your game there is rated, so it goes on." in told
    shown = [anyone.get(path) for path in ("/tournaments", "/games", event.path, table.path)]
    shown += [bo.get(path) for path in ("/me/tournaments", "/me/games", "/me/stream")]
    everything = [pushes, mail, str(list(Delivery.objects.values()))]
    assert "Rude" not in "".join(everything + [answer.content.decode() for answer in shown])


def test_an_operator_can_keep_a_harmless_name(ann, bo, clock):
    give_addresses(bo)
    cancel_as_operator(Event(ann, [bo]), keep_name=True)
    assert "Friday night is cancelled" in mailed(clock)


def streamed(player):
    messages = messages_in(player.get("/me/stream"))
    return [message.data for message in messages if message.event == "tournament_changed"]


def test_the_stream_follows_a_players_part_until_an_hour_after_the_end(ann, bo, cy, clock):
    event = Event(ann)
    part = {"tournament_id": event.id, "status": "open", "eliminated": False}
    part |= {"withdrawn_because": None, "invited": False}
    ok(event.order("invitations", {"usernames": ["bo"]}))
    assert (streamed(bo), streamed(cy)) == ([part | {"invited": True}], [])
    ok(event.join(bo))
    assert streamed(bo) == streamed(ann) == [part]
    ok(event.order("cancel"))
    assert streamed(bo) == [part | {"status": "cancelled"}]
    clock.skip(hours=2)
    assert streamed(bo) == []


def test_a_removal_before_the_start_is_told_and_stays_listed(ann, bo, clock, push_service):
    give_addresses(bo)
    phone, event = push_service.subscribe(bo), Event(ann, [bo])
    ok(ann.delete(f"{event.path}/entrants/{bo.id}"))
    words = "You were removed from Friday night"
    assert [push["title"] for push in pushed(phone, clock)] == [words]
    assert words in mailed(clock)
    assert [part["withdrawn_because"] for part in streamed(bo)] == ["removed"]
    [row] = bo.everything("/me/tournaments")
    assert (row["you"]["withdrawn_because"], row["invite_code"]) == ("removed", None)


def test_whoever_is_knocked_out_hears_before_the_end(ann, clock):
    players = crowd(4)
    give_addresses(*players)
    event = Event(ann, players, format="knockout", table_size=2).start()
    event.play_round()
    assert mailed(clock).count("Round 1 was your last.") == 2


def test_nobody_is_told_that_they_won_a_knockout_in_which_nobody_moved(ann, bo, cy, clock):
    give_addresses(bo, cy)
    event = Event(ann, [bo, cy], format="knockout", clock={"turn_seconds": 60}).start()
    clock.skip(hours=1)
    deadlines.sweep()
    assert event.carry_on()["status"] == "finished"
    told = mailed(clock)
    assert "Friday night" in told and "won" not in told
