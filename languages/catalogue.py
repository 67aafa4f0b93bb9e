"""The languages on offer, one for each `.po` file, and the reading of those files.

Babel is imported only when it is needed, so a process that speaks only English never loads it.
"""

import codecs
import gettext
import logging
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from languages import checks

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages.catalog import Catalog

ENGLISH = "en"
SHIPPED = Path(__file__).parent / "catalogues"
TEMPLATE = SHIPPED / "messages.pot"
# The server adds its operator's folder. A file in a later folder replaces one of the same name.
FOLDERS = [SHIPPED]

log = logging.getLogger("liarsdice.languages")


@cache
def files() -> dict[str, Path]:
    """Return each language's file by its code, such as `zh-Hans` for `zh_Hans.po`."""
    found = (file for folder in FOLDERS for file in sorted(folder.glob("*.po")))
    return {_code_of(file): file for file in found if file.parent == SHIPPED or _is_sound(file)}


def _code_of(file: Path) -> str:
    return file.stem.replace("_", "-")


def _is_sound(file: Path) -> bool:
    """Check a file that the operator added, and log whatever is wrong with it."""
    try:
        checks.require_a_language_name(_code_of(file))
        catalogue = read(file)
        checks.require_a_plural_rule(catalogue)
        _compile(catalogue)
    # Babel and gettext raise errors of many kinds on a damaged file.
    except Exception as fault:
        log.warning("%s is ignored: %s", file, str(fault))
        return False
    if unfit := [each.id for each in catalogue if checks.is_unfit(each)]:
        advice = "%s has %d sentences whose places or lines differ, which stay English. One is %r."
        log.warning(advice, file, len(unfit), unfit[0])
    return True


def codes() -> list[str]:
    return sorted({ENGLISH, *files()})


@cache
def locale(code: str) -> "Locale":
    """Return the data on how a language writes lists and times, whatever region is named."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code, sep="-")
    except UnknownLocaleError:
        return Locale.parse(code.partition("-")[0])


def own_name(code: str) -> str:
    """Return what a language's speakers call it."""
    if code == ENGLISH:
        return "English"
    name = locale(code).get_display_name() or code
    return name[0].upper() + name[1:]


def read(file: Path) -> "Catalog":
    from babel.messages.pofile import read_po

    source = BytesIO(file.read_bytes().removeprefix(codecs.BOM_UTF8))
    return read_po(source, ignore_obsolete=True, abort_invalid=True)


def usable(code: str) -> "Catalog":
    """Return a language's sentences, less any that are unfinished, fuzzy or unfit."""
    catalogue = read(files()[code])
    for message in list(catalogue):
        if message.id and (not checks.is_finished(message) or checks.is_unfit(message)):
            catalogue.delete(message.id, message.context)
    return catalogue


@cache
def translations(code: str) -> gettext.NullTranslations:
    """Compile a language on first use. What it lacks stays English."""
    return _compile(usable(code)) if code in files() else gettext.NullTranslations()


def _compile(catalogue: "Catalog") -> gettext.GNUTranslations:
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
