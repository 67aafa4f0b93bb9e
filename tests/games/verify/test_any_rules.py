"""Games under any rules verify, and what the world's rules add to an export cannot be forged."""

import random
from functools import cache
from itertools import count

import pytest

from games.engine.commands import Call, CallTime, Miss, Pass, PlaceBid, Play, Resign
from games.verify.export import values_that_fit, verify
from games.verify.faults import Wrong
from tests.games.engine.choices import PLAYABLE
from tests.games.engine.random_play import positions
from tests.games.engine.tables import Table, dealt
from tests.games.verify.exports import export_of
from tests.games.verify.samples import events, places

NEW_FIELDS = {
    "dudo": ("direction", "passes", "move", "doubted_pass", "blind", "out_of_turn"),
    "dahua": ("pure", "counts", "lives"),
    "boxed": ("show",),
}
EACH_FIELD = [(preset, field) for preset, fields in NEW_FIELDS.items() for field in fields]


def values_under(export, field):
    """Each plain value in or below a field of this name, outside the rules."""
    for path, holder, key in places(export):
        plain = not isinstance(holder[key], dict | list | None)
        if plain and field in path and path[0] != "rules":
            yield path, holder, key


@cache
def game_with_every_field(preset):
    for seed in count():
        steps = list(positions({"preset": preset}, 3, random.Random(seed)))
        export = export_of(steps)
        if all(any(values_under(export, field)) for field in NEW_FIELDS[preset]):
            return steps
    raise AssertionError


def played(game, *moves, ending=None, **clock):
    """Export a new game after these moves or commands. Unless it has an ending, all then resign."""
    steps = [game]

    def do(command):
        steps.append(Table(steps[-1].state).apply(command))

    for move in moves:
        do(move if isinstance(move, Miss) else Play(steps[-1].to_move, move))
    while not steps[-1].state.over:
        do(ending or Resign(steps[-1].to_move))
    return export_of(steps, **clock)


def dealt_until(wanted, players=2, **options):
    """A new game in which the seat after the opener has a hand of the wanted kind."""
    games = (dealt(players, seed=random.Random(n).randbytes(32), **options) for n in count())
    return next(g for g in games if wanted(g.state.round.hands[(g.to_move + 1) % players]))


def test_a_random_game_under_any_mix_verifies():
    chance = random.Random(0)
    for mix in PLAYABLE[:100]:
        steps = list(positions(mix, chance.choice([2, 3, 3, 4, 5]), chance))
        game = verify(export_of(steps))
        assert (game.moves, game.winner) == (len(steps) - 1, steps[-1].state.winner)


@pytest.mark.parametrize(("preset", "field"), EACH_FIELD)
def test_changing_a_new_field_fails(preset, field):
    export = export_of(game_with_every_field(preset))
    found = list(values_under(export, field))
    for _, holder, key in (*found[:4], *found[-4:]):
        value = holder[key]
        match value:
            case bool():
                holder[key] = not value
            case int():
                holder[key] = value % 6 + 1
            case _:
                holder[key] = "up" if value == "down" else "down"
        with pytest.raises(Wrong):
            verify(export)
        holder[key] = value
    verify(export)


@pytest.mark.parametrize(
    ("kind", "added"),
    [
        ("round_ended", {"out_of_turn": True}),
        ("round_ended", {"doubted_pass": {"seat": 0, "held": True}}),
        ("round_started", {"blind": True}),
        ("bid_placed", {"pure": True}),
        ("bid_placed", {"direction": "up"}),
        ("bid_placed", {"show": [1]}),
    ],
)
def test_adding_a_new_field_to_a_classic_log_fails(kind, added):
    export = played(dealt(2), PlaceBid(1, 2), Call())
    events(export, kind)[0].update(added)
    with pytest.raises(Wrong, match=r"In round 1|blind"):
        verify(export)


def test_adding_a_new_field_to_the_rounds_fails():
    export = played(dealt(2), PlaceBid(1, 2), Call())
    first = export["rounds"][0]
    for holder, key, value in (
        (first, "passes", [{"seat": 0, "after": 1}]),
        (first["bids"][0], "pure", True),
        (export["seats"][0], "lives", 2),
        (export["seats"][0], "shown", [2]),
        (first["hands"][0], "counts", 0),
    ):
        holder[key] = value
        with pytest.raises(Wrong, match=key):
            verify(export)
        del holder[key]


def test_a_rerolled_die_changed_in_all_its_copies_is_named():
    game = dealt(2, preset="boxed")
    seat, hand = game.to_move, game.state.round.hands[game.to_move]
    export = played(game, PlaceBid(1, 2, show=hand[:1]), Call())
    first = export["rounds"][0]
    for copied in (first, first["outcome"], events(export, "round_ended")[0]):
        copied["hands"][seat]["dice"] = list(hand)
    with pytest.raises(Wrong, match="the seed deals"):
        verify(export)


@pytest.mark.parametrize(
    ("wanted", "bid", "proved"),
    [
        (lambda hand: hand[:3] == (1, 1, 2), PlaceBid(3, 2), True),
        (lambda hand: hand[:2] == (1, 1) and 2 not in hand, PlaceBid(2, 2, pure=True), False),
        (lambda hand: hand == (1, 2, 3, 4, 5), PlaceBid(1, 2), False),
        (lambda hand: set(hand) == {1, 2}, PlaceBid(6, 2), True),
    ],
    ids=["wild", "pure", "straight", "five count as six"],
)
def test_the_stand_in_may_call_unless_its_hand_is_worth_the_bid(wanted, bid, proved):
    export = played(dealt_until(wanted, preset="dahua", opening="any"), bid, Miss(Call()))
    if proved:
        with pytest.raises(Wrong, match="its own hand proves"):
            verify(export)
    else:
        verify(export)


def test_the_stand_in_may_doubt_a_pass_whatever_it_holds():
    game = dealt(3, preset="dudo")
    face = game.state.round.hands[(game.to_move + 2) % 3][-1]
    assert verify(played(game, PlaceBid(1, face), Pass(), Miss(Call()))).winner is not None


def test_a_blind_stand_in_may_call_a_bid_that_its_unseen_hand_proves():
    game, lie = dealt(3, preset="dudo", dice=2), (PlaceBid(6, 6), Call())
    blind = game.move(lie[0]).call()
    face = blind.state.round.hands[(blind.to_move + 1) % 3][0]
    assert blind.state.blind_round
    assert verify(played(game, *lie, PlaceBid(1, face), Miss(Call()))).winner is not None


def test_called_time_is_checked_by_lives():
    game = dealt(2, preset="dahua")
    loser, used = game.to_move, [0, 0]
    used[loser] = 60_000
    ending = CallTime(tuple(used), 60_000)
    export = played(game, PlaceBid(10, 1), Call(), ending=ending, game_seconds=60)
    assert verify(export).winner == 1 - loser
    export["seats"][loser]["lives"] = 3
    with pytest.raises(Wrong, match="lives"):
        verify(export)


def test_an_option_is_settled_only_if_no_tied_options_could_stand_in_for_it():
    """A loss of two out of turn is a doubled call, or a bid that was two off."""
    game = dealt(3, callers="doubled")
    matching = sum(die in (1, 2) for hand in game.state.round.hands for die in hand)
    steps = [game, Table(game.state).bid(matching + 2, 2)]
    steps.append(Table(steps[-1].state).butt_in((game.to_move + 2) % 3, Call()))
    while not steps[-1].state.over:
        steps.append(Table(steps[-1].state).resign(steps[-1].to_move))
    export = export_of(steps)
    fitting = values_that_fit(export, verify(export))
    assert (fitting["callers"], fitting["lives"]) == ({"anyone", "doubled"}, {0})
