"""Dice follow from the seed by the published recipe, worked here without the engine's code."""

import hashlib
import random
from collections import Counter

import pytest

from games.engine.dice import Dealer, commitment_to, salt_from
from tests.games.engine.tables import dealt
from tests.support.checkout import ROOT

SEEDS = [random.Random(number).randbytes(32) for number in range(100)]


def hmac_sha256(key, message):
    padded = key.ljust(64, b"\0")
    inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in padded) + message).digest()
    return hashlib.sha256(bytes(byte ^ 0x5C for byte in padded) + inner).digest()


def draws(seed, salt, label, n, wanted):
    stream = b"".join(hmac_sha256(seed, f"{salt}:{label}:{block}".encode()) for block in range(9))
    return [byte % n for byte in stream if byte // n < 256 // n][:wanted]


def hand(seed, salt, label, dice):
    return tuple(sorted(draw + 1 for draw in draws(seed, salt, label, 6, dice)))


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment_to(bytes(32)) == (
        "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    )


def test_the_salt_hashes_the_entropies_in_seat_order_with_empty_ones_kept():
    assert salt_from(["", "9f2c", "", "01"]) == hashlib.sha256(b"\n9f2c\n\n01").hexdigest()


@pytest.mark.parametrize("players", range(2, 11))
def test_the_opener_and_every_hand_follow_the_recipe(players):
    salt = hashlib.sha256(b"\n" * (players - 1)).hexdigest()
    for seed in SEEDS[:20]:
        game = dealt(players, seed=seed)
        assert [game.to_move] == draws(seed, salt, "opener", players, 1)
        for number in (1, 2):
            assert list(game.state.round.hands) == [
                hand(seed, salt, f"{number}:{seat}", dice)
                for seat, dice in enumerate(game.dice_counts)
            ]
            game = game.bid(1, 2).call()


def test_a_reroll_follows_the_recipe():
    for seed in SEEDS[:10]:
        assert Dealer(seed, "salt").reroll(7, 3, 2, 4) == hand(seed, "salt", "7:3:2", 4)


def test_a_long_draw_skips_high_bytes_and_runs_on_into_later_blocks():
    for seed in SEEDS[:10]:
        assert Dealer(seed, "salt").hand(7, 3, 200) == hand(seed, "salt", "7:3", 200)


def test_every_face_is_about_as_likely():
    faces = Counter(die for seed in SEEDS for die in Dealer(seed, "salt").hand(1, 0, 600))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    # 20.5 is the 99.9th percentile of chi-squared with five degrees of freedom.
    assert sum((seen - 10_000) ** 2 / 10_000 for seen in faces.values()) < 20.5


def test_printing_a_state_or_a_view_shows_no_hand_and_no_seed():
    game = dealt(2, seed=SEEDS[0])
    printed = repr(game.state) + repr(game.view)
    for secret in (SEEDS[0], *game.state.round.hands):
        assert repr(secret) not in printed


def chi_squared(seen, cells):
    assert len(seen) == cells
    expected = seen.total() / cells
    return sum((count - expected) ** 2 / expected for count in seen.values())


def test_dealt_hands_and_openers_are_even_and_seats_are_independent():
    games = [dealt(6, seed=random.Random(n).randbytes(32), dice=1) for n in range(1800)]
    hands = [game.state.round.hands for game in games]
    assert chi_squared(Counter(hand for table in hands for hand in table), 6) < 20.5
    assert chi_squared(Counter(game.to_move for game in games), 6) < 20.5
    # 66.6 is the same percentile with 35 degrees of freedom.
    assert chi_squared(Counter(table[:2] for table in hands), 36) < 66.6


def test_the_vector_in_the_docs_is_what_the_engine_deals():
    page = (ROOT / "docs/players/fair-dice.md").read_text(encoding="utf-8")
    seed, salt = bytes(range(32)), salt_from(["9f2c", "", "01"])
    dealer = Dealer(seed, salt)
    for name, value in [("seed", seed.hex()), ("commitment", commitment_to(seed)), ("salt", salt)]:
        assert f"{name:<11}{value}\n" in page
    results = {"opener": f"seat {dealer.opener(3)} opens"}
    for number, seat, dice in [(1, 0, 5), (1, 1, 5), (1, 2, 5), (2, 0, 4)]:
        results[f"{number}:{seat}"] = " ".join(map(str, dealer.hand(number, seat, dice)))
    results["1:0:1"] = " ".join(map(str, dealer.reroll(1, 0, 1, 3)))
    for label, result in results.items():
        first = " ".join(map(str, hmac_sha256(seed, f"{salt}:{label}:0".encode())[:5]))
        assert f"| `{label}` | {first} | {result} |" in page
