"""Wording a message, and choosing its language."""

import subprocess
import sys

import pytest

from languages import choosing
from languages.current import language, speaking
from languages.formats import duration, listed
from languages.messages import because, because_n, mark, t


def test_a_value_is_text_even_if_it_looks_like_a_place():
    assert t("{name} beat {rival}.", name="{rival}", rival="Ana") == "{rival} beat Ana."


def test_programs_get_the_values_as_data_and_people_in_words():
    message = because("made_up", "{who} in {wait}.", who=listed("abc", "or"), wait=duration(7200))
    assert message.as_data() == {"reason": "made_up", "values": {"who": list("abc"), "wait": 7200}}
    assert str(message) == "a, b or c in 2 hours."
    with speaking("es"):
        assert str(message) == "a, b o c in 2 horas."


def test_a_sentence_that_a_catalogue_lacks_stays_english():
    dice = because_n("made_up", "One made-up die", "{count} made-up dice")
    with speaking("zh-Hans"):
        assert [str(dice(count=n)) for n in (1, 2)] == ["One made-up die", "2 made-up dice"]
        assert str(mark("Made up.")) == "Made up."


def test_a_language_that_is_not_on_offer_is_english():
    with speaking("tlh"):
        assert language() == "en"


@pytest.mark.parametrize(
    ("tag", "nearest"),
    [
        *(("es-CL", "es"), ("ES", "es"), ("en-US", "en"), ("fr", None), ("*", None), ("", None)),
        *(("zh", "zh-Hans"), ("zh_cn", "zh-Hans"), ("zh-TW", "zh-Hant"), ("zh-Hant-HK", "zh-Hant")),
        *(("pt-BR", "pt-BR"), ("pt-PT", "pt")),
    ],
)
def test_the_nearest_language_goes_by_region_and_script(monkeypatch, tag, nearest):
    offered = ["en", "es", "pt", "pt-BR", "zh-Hans", "zh-Hant"]
    monkeypatch.setattr(choosing, "codes", lambda: offered)
    assert choosing.nearest(tag) == nearest


def test_english_loads_nothing_of_babel():
    script = """
import sys
from languages import choosing, current, formats, messages
with current.speaking(choosing.nearest("en-US")):
    print(messages.t("{a}; {b}", a=formats.listed("xy"), b=formats.duration(60)))
print("babel" in sys.modules)
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said == "x and y; 1 minute\nFalse\n"
