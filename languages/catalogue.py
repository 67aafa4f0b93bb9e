"""The languages on offer, one for each `.po` file, and the reading of those files."""

import gettext
from functools import cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
SHIPPED = Path(__file__).parent / "catalogues"
TEMPLATE = SHIPPED / "messages.pot"
# The server adds its operator's folder. A file in a later folder replaces one of the same name.
FOLDERS = [SHIPPED]


@cache
def files() -> dict[str, Path]:
    """Return each language's file by its code, such as `zh-Hans` for `zh_Hans.po`."""
    found = (file for folder in FOLDERS for file in sorted(folder.glob("*.po")))
    return {file.stem.replace("_", "-"): file for file in found}


def codes() -> list[str]:
    return sorted({ENGLISH, *files()})


@cache
def locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def own_name(code: str) -> str:
    """Return what a language's speakers call it."""
    name = locale(code).get_display_name() or code
    return name[0].upper() + name[1:]


def read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return read_po(source, ignore_obsolete=True)


@cache
def translations(code: str) -> gettext.NullTranslations:
    """Compile a language on first use. What it lacks, or marks as fuzzy, stays English."""
    if code not in files():
        return gettext.NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read(files()[code]))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
