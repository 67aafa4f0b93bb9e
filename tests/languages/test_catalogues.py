"""The catalogues hold every sentence of the source, with the same places."""

from collections import Counter
from functools import cache

import pytest

from languages.catalogue import read
from languages.checks import COUNTS, PLACE, forms
from languages.extract import ROOT, SOURCES, in_python, template_for

FILES = [file for folder in SOURCES for file in sorted((ROOT / folder).glob("*.po"))]
template = cache(template_for)


def entries(catalogue):
    return {
        (each.context, *forms(each.id)): {file for file, _ in each.locations}
        for each in catalogue
        if each.id
    }


def faults(source, translated):
    """Only a form before the last may leave out the count, as "a die" does."""
    for message in filter(lambda each: each.id, source):
        found = translated.get(message.id, message.context)
        if not found or found.fuzzy or not all(forms(found.string)):
            yield f"missing: {message.id}"
            continue
        wanted = set(PLACE.findall(forms(message.id)[-1]))
        *earlier, last = (set(PLACE.findall(form)) for form in forms(found.string))
        if last != wanted or any(each - COUNTS != wanted - COUNTS for each in earlier):
            yield f"places differ: {message.id}"


@pytest.mark.parametrize("folder", SOURCES)
def test_the_template_is_what_make_messages_writes(folder):
    assert entries(read(ROOT / folder / "messages.pot")) == entries(template(folder))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(ROOT).as_posix())
def test_every_sentence_is_translated_with_the_same_places(file):
    source = template(file.parent.relative_to(ROOT).as_posix())
    assert list(faults(source, read(file))) == []


def test_a_lost_sentence_and_a_changed_place_are_both_found():
    source, spanish = template("languages/catalogues"), read(ROOT / "languages/catalogues/es.po")
    first, second, *_ = (each for each in spanish if each.id and not each.pluralizable)
    first.string, second.string = "", second.string + " {made_up}"
    assert set(faults(source, spanish)) == {f"missing: {first.id}", f"places differ: {second.id}"}


def test_a_reason_has_one_sentence():
    in_python = [
        each.context
        for each in template("languages/catalogues")
        if each.context and each.locations[0][0].endswith(".py")
    ]
    assert [reason for reason, uses in Counter(in_python).items() if uses > 1] == []


def test_a_sentence_is_found_however_deeply_it_is_nested():
    found = in_python('because("why", "Of {all}.", all=listed([t("One" " more")]), more=1)')
    assert list(found) == [
        ("Of {all}.", "why", ["Programs also get: more"]),
        ("One more", None, []),
    ]
