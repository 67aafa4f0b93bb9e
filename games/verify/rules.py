"""The rules under which an export says that it was played."""

from games.engine.rules import OPTIONS, BadRules, Rules, differences, resolve
from games.verify.claims import Claim
from games.verify.faults import Unreadable, Wrong, quoted

SENTENCES = {text for option in OPTIONS.values() for text in option.values.values()}


def claimed_rules(export: Claim) -> Rules:
    """Return the export's rules. An option that is newer than the export has its classic value."""
    claim = export["rules"]
    # The options alone count, because a preset may since have been changed or withdrawn.
    try:
        rules = resolve(**{name: claim[name].value for name in OPTIONS if claim.has(name)})
    except BadRules as error:
        _refuse_a_later_value(claim, export["house_rules"])
        raise Wrong(f"The rules cannot be played: {error}") from None
    _must_be_described(rules, claim, export["house_rules"])
    return rules


def _refuse_a_later_value(claim: Claim, house_rules: Claim) -> None:
    """An unknown value that comes with an unknown sentence is from a later release, not false."""
    if all(sentence.text() in SENTENCES for sentence in house_rules.items()):
        return
    for name, value in claim.members().items():
        if name in OPTIONS and type(value) in (int, str) and value not in OPTIONS[name].values:
            raise Unreadable(
                f"The export has {name} {quoted(value)}, which this program does not know."
                " Upgrade liarsdice-server to check it."
            )


def _must_be_described(rules: Rules, claim: Claim, house_rules: Claim) -> None:
    """A replay cannot expose an option that never came into play, but its sentence can.

    Wording may change between releases, so a sentence that is not today's is only counted.
    """
    sentences, expected = house_rules.items(), differences(rules)
    for sentence in sentences:
        if sentence.text() in SENTENCES and sentence.text() not in expected:
            raise sentence.wrong("rules says otherwise")
    unknown = [name for name in claim.value if name != "preset" and name not in OPTIONS]
    if unknown and len(sentences) > len(expected):
        raise Unreadable(
            f"The export has an option, {quoted(unknown[0])}, that this program does not know."
            " Upgrade liarsdice-server to check it."
        )
    if len(sentences) != len(expected):
        raise Wrong(f"house_rules lists {len(sentences)}, but the options give {len(expected)}.")
