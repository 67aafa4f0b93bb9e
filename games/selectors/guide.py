"""A table's rules as facts that a client can draw from without knowing any option."""

from functools import lru_cache

from games.engine import faces
from games.engine.hands import matching
from games.engine.rules import Rules
from games.selectors import shapes
from games.words.rules import caption
from languages.current import language


def guide(rules: Rules) -> shapes.Guide:
    """Return the guide to these rules. Views share it, so never change it."""
    return _guide(rules, language())


@lru_cache(maxsize=512)
def _guide(rules: Rules, worded_in: str) -> shapes.Guide:
    """`worded_in` is the current language, which keeps each one's guides apart in the cache."""
    kinds = [faces.ones_are_wild(rules, palifico=False)]
    # The outcome of a pure bid says that ones are not wild, as a palifico round does.
    if kinds == [True] and (rules.last_die in ("palifico", "obligar") or rules.ones == "zhai"):
        kinds.append(False)
    return {
        "last_die_locks": faces.last_die_locks(rules),
        "stars": rules.ones == "stars",
        "rounds": [_round(rules, ones_wild) for ones_wild in kinds],
    }


def _round(rules: Rules, ones_wild: bool) -> shapes.RoundGuide:
    ranked = faces.ranked(rules)
    return {
        "ones_wild": ones_wild,
        "ones": faces.role_of_ones(rules, ones_wild=ones_wild),
        "caption": caption(rules, ones_wild=ones_wild),
        "faces": [
            {
                "face": face,
                "wild": all(matching((face,), bid, ones_wild=ones_wild) for bid in ranked),
                "biddable": faces.is_biddable(rules, face, ones_wild=ones_wild),
            }
            for face in ranked
        ],
    }
