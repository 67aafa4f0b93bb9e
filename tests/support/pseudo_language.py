"""A language in which each sentence is the English one, 40% longer and in brackets."""

import math
import re
from pathlib import Path

from babel.messages.catalog import Catalog

from languages.catalogue import TEMPLATE, read
from languages.extract import write

# "English (Europe)". Babel and Intl know it, and no browser in the tests asks for it by itself.
PSEUDO = "en-150"
FILLER = "ẍ"
UNTRANSLATED = Path(__file__).with_name("untranslated.js").read_text()


def lengthened(text):
    """The brackets count towards the 40%. The rest comes in words, so that lines can break."""
    if re.fullmatch(r"[\d,]+", text):  # The list of numerals, which the app splits.
        return text
    extra = math.ceil(len(re.sub(r"\{\w+\}", "", text)) * 0.4) - 2
    words = f" {FILLER * 5}" * len(text)
    return f"[{text}{words[: max(extra, 2)].rstrip()}]"


def exactly(text):
    """Match the whole of this English text, as the pseudo-language gives it."""
    return re.compile(rf"^\[{re.escape(text)}[ {FILLER}]*\]$")


def install(folder):
    """Add it to a server as an operator adds any language."""
    catalogue = Catalog(locale=PSEUDO.replace("-", "_"), fuzzy=False)
    for each in read(TEMPLATE):
        if each.id:
            text = tuple(map(lengthened, each.id)) if each.pluralizable else lengthened(each.id)
            catalogue.add(each.id, text, context=each.context)
    folder.mkdir(parents=True)
    write(catalogue, folder / f"{catalogue.locale}.po")
