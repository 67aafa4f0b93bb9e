"""A language that an operator adds is used, and a faulty file does no harm."""

import pytest

from languages import catalogue
from languages.current import speaking
from languages.messages import t, tn

SENTENCES = """
msgid "{name} won."
msgstr "{name} a gagné."

msgid "A die"
msgid_plural "{count} dice"
msgstr[0] "Un dé"
msgstr[1] "{count} dés"
"""


def po(sentences=SENTENCES, rule="(n > 1)"):
    kind = "Content-Type: text/plain; charset=utf-8"
    return f'msgid ""\nmsgstr "{kind}\\nPlural-Forms: nplurals=2; plural={rule};\\n"\n{sentences}'


@pytest.fixture
def add(tmp_path, monkeypatch):
    def forget():
        catalogue.files.cache_clear()
        catalogue.translations.cache_clear()

    def add(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        forget()

    monkeypatch.setattr(catalogue, "FOLDERS", [catalogue.SHIPPED, tmp_path])
    yield add
    forget()


@pytest.mark.parametrize(("name", "encoding"), [("fr", "utf-8"), ("fr_JP", "utf-8-sig")])
def test_one_file_adds_a_language(add, caplog, name, encoding):
    add(f"{name}.po", po(), encoding)
    code = name.replace("_", "-")
    with speaking(code):
        assert t("{name} won.", name="Ana") == "Ana a gagné."
        assert [tn("A die", "{count} dice", count=n) for n in (0, 2)] == ["Un dé", "2 dés"]
    assert catalogue.own_name(code).startswith("Français") and not caplog.text


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("french.po", po(), "name it for its language"),
        ("cn.po", po(), "name it for its language"),
        ("fr'><script>.po", po(), "name it for its language"),
        ("fr.po", po("msgtsr oops"), "misformatted"),
        ("fr.po", po(rule="alert(1)"), "Plural-Forms"),
        ("fr.po", po(rule="n>1 plural=alert(1)"), "Plural-Forms"),
        ("fr.po", po(rule="1/(n-500)>1"), "Plural-Forms"),
        ("fr.po", po(rule="n"), "Plural-Forms"),
        ("es.po", po(rule="n"), "Plural-Forms"),
    ],
    ids=range(9),
)
def test_a_faulty_file_is_ignored_and_the_log_says_why(add, caplog, name, text, fault):
    add(name, text)
    assert {file.parent for file in catalogue.files().values()} == {catalogue.SHIPPED}
    assert f"{name} is ignored" in caplog.text and fault in caplog.text


@pytest.mark.parametrize("unfit", ["{nom} a gagné.", "Gagné.", "{name}\\nBcc: x"])
def test_a_sentence_with_other_places_or_lines_stays_english(add, caplog, unfit):
    add("fr.po", po(SENTENCES.replace("{name} a gagné.", unfit)))
    with speaking("fr"):
        assert t("{name} won.", name="Ana") == "Ana won."
        assert tn("A die", "{count} dice", count=2) == "2 dés"
    assert "{name} won." in caplog.text
