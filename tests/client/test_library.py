"""The Python client against a real server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from threading import Event

import pytest

from games.verify import command as verify
from liarsdice_client import AsyncApp, AsyncClient, Bid, Call, Client, Refused, SignedOut
from liarsdice_client.models import GameFinished, PlacedBid, TournamentView
from tests.support.clients import PASSWORD

SHORT = {"dice": 1}


def plainly(turn):
    return Call() if turn.legal.call else Bid(turn.legal.bids[0].min, turn.legal.bids[0].face)


@pytest.fixture
def pair(url):
    with Client.guest(url) as one, Client.guest(url) as other:
        yield one, other


def test_a_refusal_carries_its_code_and_a_refused_turn_comes_again(pair):
    me, stranger = pair
    with pytest.raises(Refused, match="level") as refusal:
        me.create_game(bots=["easy", "grandmaster"])
    assert (refusal.value.code, list(refusal.value.errors)) == ("invalid_request", ["level"])
    assert list(me.my_games(status="waiting")) == []

    game = me.create_game(bots=["easy"], visibility="public")
    assert len(game.fairness.entropy[0]) == 32
    turns = me.turns(game.id)
    with pytest.raises(Refused) as refusal:
        (turn := next(turns)).bid(11, 6)
    assert (refusal.value.code, refusal.value.status) == ("illegal_move", 422)
    again = next(turns)
    assert again.number == turn.number
    assert again.play(me.hint(game.id).advice[0].move.playable())
    assert not turn.call()
    with pytest.raises(Refused) as refusal:
        again.call()
    assert refusal.value.code == "stale_turn"
    with pytest.raises(TypeError, match="A move is Bid"):
        me.play(lambda turn: None)
    with pytest.raises(Refused, match="no seat"):
        next(stranger.turns(game.id))
    me.resign(game.id)
    assert me.review(game.id).seats[0].moves == 1


def test_two_async_players_are_matched_and_play_while_a_third_task_watches(url):
    async def think(turn):
        await asyncio.sleep(0)
        return plainly(turn)

    async def by_turns(client, game_id):
        async for turn in client.turns(game_id):
            await turn.play(plainly(turn))

    async def watch(client, game_id):
        return [event async for event in client.watch(game_id)]

    async def main():
        async with AsyncClient.guest(url) as one, await AsyncClient.guest(url) as other:
            ticket = await one.quick_match(turn_seconds=777)
            await other.quick_match(turn_seconds=777)
            game_id = (await one.ticket(ticket.id, wait=30)).game_id
            watched, *_ = await asyncio.gather(
                watch(one, game_id), by_turns(one, game_id), other.play(think, forever=False)
            )
            assert watched == [event async for event in one.events(game_id)]
            assert watched[-1].data == GameFinished(winner=(await one.game(game_id)).winner)

    asyncio.run(asyncio.wait_for(main(), 120))


def test_one_call_plays_every_game_and_answers_invitations_through_a_restart(embedded):
    server = embedded.serve()
    thinking, killed = Event(), Event()

    def slowly(turn):
        thinking.set()
        killed.wait(60)
        return plainly(turn)

    def invite(**setup):
        game = host.create_game(**setup)
        host.invite(game.id, name)
        return game

    with Client.guest(server.url) as bot, Client.guest(server.url) as host:
        name = bot.account().username
        unwanted, first = invite(rules="perudo"), invite(rules={"dice": 2})
        own = bot.create_game(rules=SHORT, bots=["easy"])
        pool = ThreadPoolExecutor()
        playing = pool.submit(
            bot.play, slowly, accept=lambda to: to.game.rules.preset != "perudo", forever=False
        )
        watching = pool.submit(list, host.watch(first.id))
        pool.shutdown(wait=False)
        assert thinking.wait(60)
        server.kill()
        killed.set()
        server.restart()

        second = invite(rules=SHORT)
        for game in (second, first):
            for turn in host.turns(game.id):
                turn.play(plainly(turn))
        playing.result(60)
        assert {g.id for g in bot.my_games(status="finished")} == {own.id, first.id, second.id}
        assert [each.status for each in host.table_invitations(unwanted.id)] == ["declined"]
        log = list(host.events(first.id))
        assert watching.result(60) == log
        assert not any(e.data.auto for e in log if isinstance(e.data, PlacedBid))


def test_a_table_is_found_filled_talked_at_exported_and_played_again(pair, tmp_path):
    host, guest = pair
    game = host.create_game(visibility="public", max_seats=4, clock={"turn_seconds": 4321})
    assert [found.id for found in guest.lobby(turn_seconds=4321)] == [game.id]
    guest.join(game.id)
    host.add_bot(game.id, "master")
    assert len(host.clear_seat(game.id, 2).seats) == 2
    view = host.start(game.id)
    said = guest.say(game.id, "José ♥ 4 fives")
    assert list(host.messages(game.id, wait=5)) == [said]
    host.report(game.id, said.id)
    assert [report.message_id for report in host.reports(game.id)] == [said.id]
    order = host.set_standing_order(game.id, {5: 4}, round=view.round.number)
    assert order.you.standing_order == {5: 4}
    assert host.clear_standing_order(game.id).you.standing_order == {}
    assert guest.resign(game.id).over
    assert host.export(game.id).rounds == list(host.rounds(game.id))
    name = guest.account().username
    [exported] = host.my_exports(opponent=name, rated=False, ended_after=game.created_at)
    assert list(host.my_games(ended_before=date(2020, 1, 1))) == []
    (tmp_path / "games.ndjson").write_bytes(exported.raw)
    assert verify.main([str(tmp_path / "games.ndjson")]) == 0
    assert host.versus(*(seat.player.id for seat in view.seats)).ahead == 1
    assert host.progress().habits == []
    offered = host.rematch(game.id)
    assert [invitation.game_id for invitation in guest.invitations()] == [offered.id]
    assert guest.rematch(game.id).status == "active"


def test_a_tournament_is_organised_played_and_followed(pair):
    organiser, entrant = pair
    organiser.set_password(PASSWORD)
    soon = datetime.now() + timedelta(minutes=20)  # noqa: DTZ005 - as people write it
    event = organiser.create_tournament("Cup", rounds=1, rules=SHORT, starts_at=soon)
    assert event.starts_at == soon.astimezone()
    name = entrant.account().username
    assert organiser.invite_to_tournament(event.id, [name, "nobody"]).unknown == ["nobody"]
    entrant.join_tournament(event.id)
    organiser.add_tournament_bot(event.id, "easy")
    organiser.start_tournament(event.id)
    for update in entrant.watch_tournament(event.id):
        if isinstance(view := update.data, TournamentView) and view.you.game_id:
            entrant.play(plainly, forever=False)
    assert view.status == "finished"
    [played] = organiser.tournament_rounds(event.id)
    winner = entrant.game(played.tables[0].game_id).winner
    assert next(entrant.standings(event.id)).player == played.tables[0].players[winner]
    assert [game.winner for game in entrant.tournament_exports(event.id)] == [winner]
    assert name.encode() in organiser.standings_csv(event.id)


def test_an_account_is_made_signed_into_changed_and_closed(url):
    with Client.register(url, "librarian", PASSWORD) as me:
        hours = {"from": "23:00", "to": "07:00"}
        assert me.update_account(quiet_hours=hours).quiet_hours == hours
        assert me.update_account(quiet_hours=None).quiet_hours is None
        assert me.player(me.find_player("LIBRARIAN").id).stats.games == 0
        with pytest.raises(Refused) as refusal:
            Client.sign_in(url, "librarian", "wrong")
        assert not isinstance(refusal.value, SignedOut)
        with Client.sign_in(url, "librarian", PASSWORD) as again:
            again.close_account(PASSWORD)
        with pytest.raises(SignedOut):
            me.account()


def test_an_app_makes_players_by_any_id_and_acts_as_them_until_its_secret_changes(url, approved):
    owner, card = approved
    ids = ["@zoë:chat/1?#", "100% Bo/"]

    async def main():
        async with AsyncApp(url, card.client_id, card.client_secret) as app:
            made = await asyncio.gather(*(app.put_player(each, "Zoë Z") for each in ids))
            assert [member.external_id for member in made] == ids
            assert {member async for member in app.players()} == set(made)
            async with app.acting_as(ids[0]) as zoe:
                game = await zoe.create_game()
            view = await app.acting_as(ids[1]).join(game.id, game.invite_code)
            assert [seat.player for seat in view.seats] == [member.player for member in made]
            assert view.seats[0].player.app.name == "Dice Room"
            [data] = [page async for page in app.player_data(ids[1])]
            assert data["account"]["id"] == made[1].player.id
            await app.delete_player(ids[1])
            with pytest.raises(Refused) as refusal:
                await app.acting_as(ids[1]).game(game.id)
            assert refusal.value.code == "unknown_external_id"
            owner.rotate_app_secret(card.id)
            with pytest.raises(Refused) as refusal:
                await app.player(ids[0])
            assert refusal.value.code == "invalid_client"

    asyncio.run(main())
