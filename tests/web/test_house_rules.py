"""The browser offers, explains and draws whatever is in the engine's table of options."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import faces
from games.engine.rules import OPTIONS, resolve
from games.words.labels import label
from games.words.meanings import MEANINGS
from games.words.rules import caption
from tests.games.engine.choices import REFUSED, nearest
from tests.support.clients import Game, Player, ok
from tests.support.tabs import PHONE, REVEAL_STAYS

NAMES = dict(enumerate(["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"], 1))


def labels(locator):
    return locator.evaluate_all("all => all.map(each => each.ariaLabel)")


def test_every_value_is_offered_and_explained_and_every_conflict_is_named(open_tab, site):
    tab = open_tab("/new", Player.registered(url=site), viewport=PHONE)
    tab.page.get_by_text("House rules").click()

    def choose(options):
        tab.press("Clear house rules")
        for name, value in options.items():
            tab.field(label(name)).select_option(label=label(value))

    for name, option in OPTIONS.items():
        for value in option.values:
            description = str(MEANINGS[name].values[value])
            tab.field(label(name)).select_option(label=label(value))
            expect(tab.field(label(name))).to_have_accessible_description(description)
    for options, reason in REFUSED:
        choose(options)
        tab.press("Make the table")
        expect(tab.page.get_by_role("alert")).to_have_text(reason)
    assert tab.player().everything("/me/games") == []

    name, option = list(OPTIONS.items())[-1]
    chosen = nearest(name, list(option.values)[-1])
    choose(chosen)
    tab.press("Make the table")
    tab.sees("Rules of this table")
    assert ok(tab.player().get(tab.game_path()))["rules"].items() >= chosen.items()


@pytest.mark.parametrize("ones", OPTIONS["ones"].values)
def test_the_faces_are_ranked_offered_and_counted_as_the_engine_has_them(open_tab, site, ones):
    options = nearest("ones", ones)
    rules = resolve(**options)
    names = {**NAMES, 1: "Stars"} if ones == "stars" else NAMES
    ranked, wild = faces.ranked(rules), faces.ones_are_wild(rules, palifico=False)
    biddable = [face for face in ranked if faces.is_biddable(rules, face, ones_wild=wild)]
    game = Game(*(Player.registered(url=site) for _ in range(2)), rules=options)
    tab = open_tab(game.path, game.mover, viewport=PHONE, script=REVEAL_STAYS)
    tab.catch_up(tab.heading("Your turn"))
    expect(tab.page.locator(".chips")).to_have_text(caption(rules, ones_wild=wild))
    assert labels(tab.page.get_by_role("radio")) == [names[face] for face in ranked]
    assert labels(tab.page.locator(".thresholds input")) == [names[face] for face in biddable]

    tab.page.get_by_role("radio", name=names[ranked[-1]]).check()
    with tab.page.expect_response("**/moves"):
        tab.press(re.compile("^Bid "))
    outcome = ok(game.call())["last_round"]
    assert outcome["bid"]["face"] == ranked[-1]
    tab.sees("Cups up!")
    expect(tab.page.locator(".table .die.counted")).to_have_count(outcome["count"])
