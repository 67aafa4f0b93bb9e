"""The table of options, which every other part reads."""

from dataclasses import fields

import pytest

from games.engine.rules import CLASSIC, OPTIONS, PRESETS, BadRules, Rules, resolve
from games.words.refusals import explain
from tests.games.engine.choices import REFUSED
from tests.support.checkout import ROOT


def test_the_table_lists_every_field_of_rules_with_its_classic_value():
    assert [field.name for field in fields(Rules)] == ["preset", *OPTIONS]
    for name, option in OPTIONS.items():
        assert getattr(CLASSIC, name) in option.values
        assert {type(value) for value in option.values} == {option.kind}


def test_every_preset_can_be_played():
    assert all(resolve(name) == preset.rules for name, preset in PRESETS.items())


@pytest.mark.parametrize(("options", "reason"), REFUSED)
def test_a_refused_combination_is_explained_without_code_words(options, reason):
    with pytest.raises(BadRules) as refusal:
        resolve(**options)
    assert str(explain(refusal.value)) == reason
    assert not set("_:") & set(reason)


def test_the_rules_page_names_every_option_and_value():
    page = (ROOT / "docs/players/rules.md").read_text(encoding="utf-8")
    words = {word for name, o in OPTIONS.items() for word in (name, *o.values) if type(word) is str}
    assert {word for word in words if f"`{word}`" not in page} == set()
