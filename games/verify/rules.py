"""The rules under which an export says that it was played.

A replay cannot expose an option that never came into play, but its description can. An export
describes its options in `house_rules`, in any language, and since it may be translated also in
`changed_rules`, in none.
"""

from games.engine.rules import OPTIONS, BadRules, Rules, changed, resolve
from games.verify.claims import Claim
from games.verify.faults import Unreadable, Wrong, quoted
from games.words.meanings import IN_TURN, MEANINGS, WITH_LIVES
from games.words.refusals import explain
from languages.catalogue import ENGLISH
from languages.current import speaking

# The option and value that each English sentence describes.
with speaking(ENGLISH):
    SENTENCES = {
        str(each): described for described, each in (*IN_TURN.items(), *WITH_LIVES.items())
    }
    SENTENCES |= {
        str(sentence): (name, value)
        for name, meaning in MEANINGS.items()
        for value, sentence in meaning.values.items()
    }
UPGRADE = "Upgrade liarsdice-server to check it."


def claimed_rules(export: Claim) -> Rules:
    """Return the export's rules. An option that is newer than the export has its classic value."""
    claim = export["rules"]
    # The options alone count, because a preset may since have been changed or withdrawn.
    try:
        rules = resolve(**{name: claim[name].value for name in OPTIONS if claim.has(name)})
    except BadRules as error:
        _refuse_a_later_value(export)
        raise Wrong(f"The rules cannot be played: {explain(error)}") from None
    _must_be_described(rules, claim, export["house_rules"])
    if export.has("changed_rules"):
        _must_be_listed(rules, export["changed_rules"])
    return rules


def _refuse_a_later_value(export: Claim) -> None:
    """An unknown value that the export also describes is from a later release, not false."""
    for name, value in export["rules"].members().items():
        unknown = (
            name in OPTIONS and type(value) in (int, str) and value not in OPTIONS[name].values
        )
        if unknown and _describes(export, name, value):
            raise Unreadable(
                f"The export has {name} {quoted(value)}, which this program does not know."
                f" {UPGRADE}"
            )


def _describes(export: Claim, name: str, value: object) -> bool:
    if export.has("changed_rules"):
        return export["changed_rules"].members().get(name) == value
    return any(sentence.text() not in SENTENCES for sentence in export["house_rules"].items())


def _must_be_described(rules: Rules, claim: Claim, house_rules: Claim) -> None:
    """A sentence in another language, or in another release's words, is only counted."""
    sentences, expected = house_rules.items(), changed(rules).items()
    for sentence in sentences:
        if sentence.text() in SENTENCES and SENTENCES[sentence.text()] not in expected:
            raise sentence.wrong("rules says otherwise")
    unknown = [name for name in claim.value if name != "preset" and name not in OPTIONS]
    if unknown and len(sentences) > len(expected):
        raise Unreadable(
            f"The export has an option, {quoted(unknown[0])}, that this program does not know."
            f" {UPGRADE}"
        )
    if len(sentences) != len(expected):
        raise Wrong(f"house_rules lists {len(sentences)}, but the options give {len(expected)}.")


def _must_be_listed(rules: Rules, listed: Claim) -> None:
    expected = changed(rules)
    listed.must_be(expected, "rules gives")
    if (count := len(listed.members())) != len(expected):
        raise Wrong(f"changed_rules lists {count}, but the options give {len(expected)}.")
