"""What a catalogue must be like before its words are shown, or its plural rule is run."""

import gettext
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

PLACE = re.compile(r"\{(\w+)\}")
# A plural's form may leave these out, as "a die" does.
COUNTS = {"count", "quantity"}
CODE = re.compile(r"(?P<language>[a-z]{2,3})(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?")
# A plural rule may divide only by a number, so that no count can make it divide by zero.
RISKY_DIVISION = re.compile(r"[/%](?!\s*[1-9])")
LINE_BREAK = re.compile("[\r\n]")


def require_a_language_name(code: str) -> None:
    from babel import localedata

    named = CODE.fullmatch(code)
    if not (named and localedata.exists(named["language"])):
        raise ValueError("name it for its language, as in fr.po, pt_BR.po or zh_Hant.po.")


def require_a_plural_rule(catalogue: "Catalog") -> None:
    """Browsers run the rule as a script, so it must be arithmetic and nothing else."""
    rule, known = catalogue.plural_expr, range(catalogue.num_plurals)
    try:
        form_of = gettext.c2py(rule)
    except ValueError as fault:
        raise ValueError(f"its Plural-Forms header cannot be read ({fault}).") from None
    if RISKY_DIVISION.search(rule) or any(form_of(count) not in known for count in range(200)):
        raise ValueError("its Plural-Forms header does not give every number one of its forms.")


def forms(text: str | Sequence[str] | None) -> list[str]:
    """Return a sentence as a list of one, or a plural's forms."""
    return [text] if isinstance(text, str) else list(text or [""])


def is_finished(message: "Message") -> bool:
    return not message.fuzzy and all(forms(message.string))


def is_unfit(message: "Message") -> bool:
    """Say whether a translation has other places than its English, or would break a header."""
    if not (message.id and is_finished(message)):
        return False
    english = forms(message.id)[-1]
    optional = COUNTS if message.pluralizable else set()
    wanted = set(PLACE.findall(english)) | optional
    return any(
        set(PLACE.findall(form)) | optional != wanted
        or (LINE_BREAK.search(form) and not LINE_BREAK.search(english))
        for form in forms(message.string)
    )
