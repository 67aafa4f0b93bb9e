"""The rules under which an export says that it was played."""

from games.engine.rules import OPTIONS, BadRules, Rules, differences, resolve
from games.verify.claims import Claim
from games.verify.faults import Unreadable, Wrong, quoted


def claimed_rules(export: Claim) -> Rules:
    """Return the export's rules. An option that is newer than the export has its classic value."""
    claim = export["rules"]
    # The options alone count, because a preset may since have been changed or withdrawn.
    try:
        rules = resolve(**{name: claim[name].value for name in OPTIONS if claim.has(name)})
    except BadRules as error:
        raise Wrong(f"The rules cannot be played: {error}") from None
    _must_be_described(rules, claim, export["house_rules"])
    return rules


def _must_be_described(rules: Rules, claim: Claim, house_rules: Claim) -> None:
    """A replay cannot expose an option that never came into play, but its sentence can.

    Wording may change between releases, so a sentence that is not today's is only counted.
    """
    sentences, expected = house_rules.items(), differences(rules)
    known = {text for option in OPTIONS.values() for text in option.values.values()}
    for sentence in sentences:
        if sentence.text() in known and sentence.text() not in expected:
            raise sentence.wrong("rules says otherwise")
    unknown = [name for name in claim.value if name != "preset" and name not in OPTIONS]
    if unknown and len(sentences) > len(expected):
        raise Unreadable(
            f"The export has an option, {quoted(unknown[0])}, that this program does not know."
            " Upgrade liarsdice-server to check it."
        )
    if len(sentences) != len(expected):
        raise Wrong(f"house_rules lists {len(sentences)}, but the options give {len(expected)}.")
