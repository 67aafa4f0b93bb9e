"""Properties of the draw, for any field."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments import scoring
from tournaments.pairing import pair, table_sizes


def swiss(players, table_size, rounds, seed, apart=()):
    """Yields each round's tables, with the scores and meetings that it was drawn from."""
    results, scores, met = Random(seed), dict.fromkeys(range(players), 0), defaultdict(list)
    for number in range(rounds):
        tables = pair(
            scores,
            table_size=table_size,
            met=met,
            apart=apart,
            seed=f"{seed}:{number}",
            rounds_left=rounds - number,
        )
        yield tables, scores, met
        for table in tables:
            places = {p: n for n, p in enumerate(results.sample(table, len(table)), 1)}
            for player, score in scoring.table_scores(places, ()).items():
                scores[player] += score
                met[player] += [other for other in table if other != player]


def repeats(tables, met):
    return sum(met[one].count(other) for table in tables for one, other in combinations(table, 2))


def seatings(players, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        for rest in seatings([p for p in players if p not in table], sizes[1:]):
            yield [table, *rest]


def test_tables_are_the_fewest_and_most_even_and_nobody_is_alone():
    for players in range(2, 1001):
        for most in range(2, 11):
            sizes, fewest = table_sizes(players, most), -(-players // most)
            assert sum(sizes) == players and min(sizes) >= 2 and max(sizes) - min(sizes) <= 1
            if most == 2 and players % 2:
                assert Counter(sizes) == Counter({2: fewest - 2, 3: 1})
            else:
                assert len(sizes) == fewest and max(sizes) <= most


@given(st.integers(2, 200), st.integers(2, 10), st.integers(0, 99))
def test_everyone_is_seated_once_in_every_round(players, table_size, seed):
    for tables, _, _ in swiss(players, table_size, 2, seed):
        assert sorted(p for table in tables for p in table) == list(range(players))
        assert sorted(map(len, tables)) == sorted(table_sizes(players, table_size))


def test_a_seed_always_gives_the_same_draw_and_another_seed_another():
    def drawn(seed):
        return [tables for tables, _, _ in swiss(20, 4, 3, seed)]

    assert drawn(1) == drawn(1)
    assert drawn(1)[0] != drawn(2)[0]


def test_the_first_round_is_by_lot():
    together = Counter(
        frozenset(table)
        for seed in range(600)
        for table in next(swiss(4, 2, 1, seed))[0]
        if 0 in table
    )
    assert len(together) == 3 and min(together.values()) > 160


@settings(max_examples=3)
@given(st.integers(0, 10**6), st.lists(st.integers(0, 3), min_size=16, max_size=16))
def test_sixteen_at_tables_of_four_never_meet_twice_in_two_rounds_whatever_the_scores(seed, scores):
    met = {p: [o for o in range(16) if o != p and o // 4 == p // 4] for p in range(16)}
    tables = pair(dict(enumerate(scores)), table_size=4, met=met, apart=(), seed=str(seed))
    assert repeats(tables, met) == 0


@pytest.mark.parametrize(("players", "table_size"), [(6, 2), (7, 2), (7, 3), (8, 4), (9, 3)])
def test_a_small_field_has_as_few_repeats_as_any_seating_could(players, table_size):
    every = list(seatings(range(players), table_sizes(players, table_size)))
    for tables, _, met in swiss(players, table_size, 5, seed=players):
        assert repeats(tables, met) == min(repeats(each, met) for each in every)


def test_a_large_field_meets_nobody_twice_and_sits_with_its_like():
    for tables, scores, met in swiss(200, 4, 5, seed=3):
        assert repeats(tables, met) == 0
        spreads = [max(scores[p] for p in t) - min(scores[p] for p in t) for t in tables]
        assert sum(spreads) / len(spreads) < 0.2 * scoring.POINT


def test_with_nothing_in_the_way_tables_follow_the_scores():
    tables = pair({p: p for p in range(9)}, table_size=3, met={}, apart=(), seed="")
    assert [sorted(table) for table in tables] == [[6, 7, 8], [3, 4, 5], [0, 1, 2]]


@pytest.mark.parametrize("seed", range(5))
def test_a_block_counts_for_more_than_a_repeat(seed):
    apart = [(0, 1), (0, 2)]
    for tables, _, _ in swiss(4, 2, 2, seed, apart):
        assert {0, 3} in map(set, tables)


def test_a_block_that_the_draw_cannot_honour_leaves_nobody_out():
    assert sorted(next(swiss(3, 4, 1, 0, [(0, 1)]))[0][0]) == [0, 1, 2]


def faults(tables, scores, met, apart):
    """What the draw keeps low, in order of importance."""
    blocked = {frozenset(both) for both in apart}
    blocks = sum(frozenset(both) in blocked for table in tables for both in combinations(table, 2))
    spread = sum(
        sum(scores[p] ** 2 for p in table)
        - Fraction(sum(scores[p] for p in table) ** 2, len(table))
        for table in tables
    )
    return blocks, repeats(tables, met), spread


@settings(max_examples=40)
@given(st.integers(3, 8), st.integers(2, 5), st.integers(0, 10**6))
def test_a_small_field_gets_the_best_of_all_seatings(players, table_size, seed):
    chance, pairs = Random(seed), list(combinations(range(players), 2))
    scores = {player: chance.randrange(4) * scoring.POINT for player in range(players)}
    apart, met = chance.choices(pairs, k=chance.randrange(8)), defaultdict(list)
    for one, other in chance.choices(pairs, k=chance.randrange(20)):
        met[one].append(other)
        met[other].append(one)
    tables = pair(scores, table_size=table_size, met=met, apart=apart, seed=str(seed))
    every = seatings(range(players), table_sizes(players, table_size))
    assert faults(tables, scores, met, apart) == min(faults(e, scores, met, apart) for e in every)


@pytest.mark.parametrize("players", [7, 15, 39])
def test_a_player_whom_all_but_two_have_blocked_sits_with_those_two(players):
    for seed in range(14):
        tables, _, _ = next(swiss(players, 4, 1, seed, [(0, other) for other in range(3, players)]))
        assert {0, 1, 2} in map(set, tables)


@pytest.mark.parametrize(
    ("players", "table_size", "seeds"),
    [
        *[(6, 2, 20), (8, 2, 10), (14, 2, 1), (9, 3, 5), (16, 4, 1)],
        *[(15, 3, 1), (25, 5, 1), (27, 3, 1), (49, 7, 1), (64, 8, 1), (81, 9, 1)],
    ],
)
def test_all_play_all_where_the_rounds_fit(players, table_size, seeds):
    for seed in range(seeds):
        for tables, _, met in swiss(players, table_size, (players - 1) // (table_size - 1), seed):
            assert repeats(tables, met) == 0


def test_with_twice_the_rounds_all_meet_twice():
    for seed in range(5):
        *_, (_, _, met) = swiss(6, 2, 10, seed)
        assert all(set(Counter(others).values()) == {2} for others in met.values())


def test_looking_ahead_costs_the_scores_no_more_than_it_must():
    every = [sorted(each) for each in seatings(range(6), [2, 2, 2]) if each == sorted(each)]
    for seed in range(10):
        for number, (tables, scores, met) in enumerate(swiss(6, 2, 5, seed)):
            fresh = [each for each in every if not repeats(each, met)]
            plans = [
                plan
                for plan in combinations(fresh, 5 - number)
                if len({table for each in plan for table in each}) == 3 * len(plan)
            ]
            best = min(faults(each, scores, met, ()) for plan in plans for each in plan)
            assert faults(tables, scores, met, ()) == best
