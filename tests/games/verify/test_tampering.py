"""A real export verifies, and no longer does once anything about its play is changed."""

import contextlib
import copy

import pytest

from games.engine.dice import commitment_to
from games.engine.rules import CLASSIC, OPTIONS, changed
from games.verify.export import verify
from games.verify.faults import Fault, Unreadable, Wrong
from games.words.meanings import MEANINGS
from tests.games.verify.samples import events, places, renumbered, sample

# Labels, times and settings that no replay can confirm.
UNCHECKED = {
    *("at", "created_at", "started_at", "ended_at", "username", "kind", "bot_level", "host"),
    *("removed", "visibility", "max_seats", "house_rules", "preset", "turn_seconds"),
}


def test_a_format_1_export_verifies():
    game = verify(sample())
    assert (game.rounds, game.moves, game.winner) == (7, 26, 2)
    assert game.entropies == ["c0ffee42", "9f2c41d7", "", "5eed0b75"]


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_may_be_left_out_only_if_it_was_classic(name):
    export = sample()
    classic = getattr(CLASSIC, name)
    if export["rules"].pop(name, classic) == classic:
        assert getattr(verify(export).rules, name) == classic
    else:
        with pytest.raises(Wrong):
            verify(export)


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_with_any_other_value_fails(name):
    export = sample()
    played = getattr(verify(export).rules, name)
    for value in (*OPTIONS[name].values, "jokers", None, True, 0, [played]):
        if value != played:
            export["rules"][name] = value
            with pytest.raises(Wrong):
                verify(export)


def test_an_option_forged_along_with_its_sentence_fails_in_the_replay():
    export = sample()
    export["rules"]["penalty"] = "difference"
    export["house_rules"].append(str(MEANINGS["penalty"].values["difference"]))
    with pytest.raises(Wrong, match="In round 2"):
        verify(export)


def test_house_rules_may_have_been_worded_otherwise():
    export = sample()
    export["house_rules"] = [sentence.upper() for sentence in export["house_rules"]]
    assert verify(export).winner == 2


@pytest.mark.parametrize("later", [{"jokers": 2}, {"penalty": "jokers"}])
def test_a_house_rule_from_a_later_release_is_refused_and_not_called_false(later):
    export = sample()
    export["rules"] |= later
    export["house_rules"].append("Two dice are jokers.")
    with pytest.raises(Unreadable, match=r"jokers.*Upgrade"):
        verify(export)


def other_than(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return value % 6 + 1 if value else 1


@pytest.mark.slow
def test_changing_any_one_die_move_outcome_or_secret_fails():
    export, dice = sample(), 0
    # The log holds the only copy of the entropy of the player who left.
    leavers = events(export, "player_joined")[0]
    for path, holder, key in places(export):
        value = holder[key]
        if isinstance(value, dict | list) or UNCHECKED & set(path) or path == ("id",):
            continue
        # The versions differ only where the clock ends a game.
        if path == ("rules_version",):
            continue
        if holder is leavers and key == "entropy":
            continue
        holder[key] = other_than(value)
        with pytest.raises(Fault):
            verify(export)
            pytest.fail(f"{path} was changed unnoticed")
        holder[key] = value
        dice += path[-2:-1] == ("dice",)
    assert dice == 3 * sum(played["dice_in_play"] for played in export["rounds"])


def test_a_die_changed_in_all_its_copies_is_named():
    export = sample()
    second = export["rounds"][1]
    for copied in (second, second["outcome"], events(export, "round_ended")[1]):
        copied["hands"][0]["dice"][0] = other_than(copied["hands"][0]["dice"][0])
    with pytest.raises(Wrong, match=r"In round 2, events.*hands\[0\]\.dice\[0\] .* the seed deals"):
        verify(export)


def test_players_swapped_in_the_seats_but_not_in_the_log_fail():
    export = sample()
    first, second = export["seats"][:2]
    first["player"], second["player"] = second["player"], first["player"]
    with pytest.raises(Wrong, match=r"seats\[0\].player.id"):
        verify(export)


@pytest.mark.parametrize("name", ["created_at", "started_at", "ended_at"])
def test_a_time_that_is_not_the_logs_fails(name):
    export = sample()
    assert verify(export | {name: export[name].replace("Z", "+00:00")}).winner == 2
    for other in ("2026-12-24T06:00:00Z", export[name].removesuffix("Z"), "25/12/2026"):
        with pytest.raises(Wrong, match=name):
            verify(export | {name: other})


def test_a_bot_cannot_be_passed_off_as_a_person_in_one_place():
    export = sample()
    export["seats"][2]["player"]["kind"] = "person"
    with pytest.raises(Wrong, match="bot_level"):
        verify(export)


def test_another_seed_fails_even_with_its_own_commitment():
    export = sample()
    export["fairness"] |= {"seed": bytes(32).hex(), "commitment": commitment_to(bytes(32))}
    events(export, "game_created")[0]["commitment"] = commitment_to(bytes(32))
    with pytest.raises(Wrong, match=r"opener|the seed deals"):
        verify(export)


def test_entropy_changed_in_both_copies_fails():
    export = sample()
    export["fairness"]["entropy"][0] = events(export, "entropy_set")[0]["entropy"] = "00"
    with pytest.raises(Wrong, match=r"opener|salt"):
        verify(export)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"face": 1}, "cannot open on ones"), ({"quantity": 13}, "12 dice"), ({"face": 9}, "1 to 6")],
)
def test_an_illegal_bid_is_named_though_every_copy_agrees(change, cause):
    export = sample()
    events(export, "bid_placed")[0].update(change)
    export["rounds"][0]["bids"][0].update(change)
    with pytest.raises(Wrong, match=f"In round 1, the move at .* breaks the rules.*{cause}"):
        verify(export)


def test_dropping_or_repeating_any_event_fails():
    export = sample()
    log = export["events"]
    for index, event in enumerate(log):
        # Setting the same entropy twice changes nothing.
        for copies in (0,) if event["type"] == "entropy_set" else (0, 2):
            repeats = [copy.copy(event) for _ in range(copies)]
            export["events"] = [*log[:index], *repeats, *log[index + 1 :]]
            with pytest.raises(Wrong):
                verify(renumbered(export))


def test_entropy_cannot_be_set_once_play_has_begun():
    export = sample()
    late = {"type": "entropy_set", "data": {"seat": 0, "entropy": "c0ffee42"}}
    export["events"].insert(8, late)
    with pytest.raises(Wrong, match="entropy_set"):
        verify(renumbered(export))


def test_new_fields_new_events_and_closed_accounts_change_nothing():
    export = sample()
    for _, holder, key in list(places(export)):
        if isinstance(holder[key], dict):
            holder[key]["added_later"] = [1]
    for index in range(len(export["events"]), 0, -1):
        export["events"].insert(index, {"type": "deadline_extended", "data": {"seconds": 5}})
    export["seats"][0]["player"] |= {"username": "deleted", "kind": "deleted"}
    export["rules"]["preset"] = "since withdrawn"
    assert verify(renumbered(export)).winner == 2


@pytest.mark.parametrize("version", ["format_version", "rules_version"])
def test_a_newer_version_is_refused_and_not_called_false(version):
    with pytest.raises(Unreadable, match=f"{version} 99.*Upgrade"):
        verify(sample() | {version: 99})


@pytest.mark.parametrize("junk", [None, -1, 10**30, "\x1b[2J\ud800", [[]], {}])
def test_junk_anywhere_gives_a_printable_fault_at_worst(junk):
    export, tried = sample(), set()
    for path, holder, key in places(export):
        kind = export["events"][path[1]]["type"] if path[0] == "events" and path[1:] else None
        shape = (kind, *(step for step in path if isinstance(step, str)), type(key))
        if shape in tried:
            continue
        tried.add(shape)
        kept, holder[key] = holder[key], junk
        try:
            verify(export)
        except Fault as fault:
            assert str(fault).isprintable()
        del holder[key]
        with contextlib.suppress(Fault):
            verify(export)
        if isinstance(holder, list):
            holder.insert(key, kept)
        holder[key] = kept
    assert verify(export).winner == 2


def fetched_in_french():
    export = sample()
    export["changed_rules"] = changed(verify(export).rules)
    export["house_rules"] = ["Une règle de la maison."] * len(export["house_rules"])
    return export


def test_an_export_verifies_in_a_language_that_the_verifier_does_not_know():
    assert verify(fetched_in_french()).winner == 2


@pytest.mark.parametrize("name", OPTIONS)
def test_a_forged_option_fails_whatever_the_language(name):
    export = fetched_in_french()
    played = getattr(verify(export).rules, name)
    for value in {*OPTIONS[name].values, "jokers"} - {played}:
        export["rules"][name] = value
        with pytest.raises(Wrong):
            verify(export)
