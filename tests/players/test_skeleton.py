"""Databases hold keys that were made with ICU 77.1, so our skeletons must be the same as its."""

import random
import unicodedata

import pytest

from players import names

icu = pytest.importorskip("icu")
CHARACTERS = [
    character
    for character in map(chr, range(0x110000))
    if unicodedata.category(character) not in ("Cn", "Co", "Cs")
]


def differing(texts):
    checker = icu.SpoofChecker()
    return [text for text in texts if names.skeleton(text) != checker.getSkeleton(0, text)]


def test_each_character_has_the_skeleton_that_icu_gives_it():
    assert differing(CHARACTERS) == []


def test_so_do_look_alikes_mixed_with_marks_and_ignored_characters():
    chance, table = random.Random(1), names._look_alikes()
    kinds = (
        [character for character in CHARACTERS if table.get(ord(character))],
        [character for character in CHARACTERS if table.get(ord(character)) == ""],
        [character for character in CHARACTERS if unicodedata.combining(character)],
        [character for character in CHARACTERS if unicodedata.decomposition(character)],
    )
    texts = ("".join(map(chance.choice, chance.choices(kinds, k=6))) for _ in range(20_000))
    assert differing(texts) == []
