"""A copy of `games` whose engine has been given new rules, as a contributor would add them.

- `knocking`, an option. When it is on:
- `knock`, a move that passes the turn. A seat may knock once a round, and twice in a game.
- `fold`, a move that ends the round and costs a die.
- `loud`, a field of a bid that changes nothing.
- `double`, a value of `penalty`.
"""

import shutil

from tests.support.checkout import ROOT

MOVES = """
@dataclass(frozen=True, slots=True)
class Knock(Move):
    type = "knock"

    def objection(self, state, seat):
        if state.rules.knocking == "off" or not state.round.bids:
            return "no_knocking"
        if seat in state.round.knocked:
            return "already_knocked"
        return "no_knocks_left" if state.seats[seat].knocks == 2 else None

    def play(self, state, seat, *, auto):
        state = state.with_seat(seat, knocks=state.seats[seat].knocks + 1)
        return state.next_turn(replace(state.round, knocked=(*state.round.knocked, seat))), []


@dataclass(frozen=True, slots=True)
class Fold(Move):
    type = "fold"

    def objection(self, state, seat):
        return "no_folding" if state.rules.knocking == "off" else None

    def play(self, state, seat, *, auto):
        shown = rounds._reveal(state, self.type, by=seat, auto=auto, count=None, changes={seat: -1})
        return rounds._settle(state, shown, {seat: -1}, opener=seat)

"""
MEANING = """
"knocking": Meaning(
    mark("Who may knock."), {"off": mark("Nobody knocks."), "on": mark("Knock or fold.")}
),
"""
OBJECTIONS = """
because("no_knocking", "You cannot knock now."),
because("already_knocked", "You have knocked in this round."),
because("no_knocks_left", "You have no knocks left."),
because("no_folding", "You cannot fold."),
"""
DOUBLE = '    losses = {loser: 2} if rules.penalty == "double" else losses\n'

# In each file: text to find, and what to put after it.
ADDITIONS = {
    "engine/rules.py": {
        '    penalty: str = "one"\n': '    knocking: str = "off"\n',
        "OPTIONS: Mapping[str, Option] = {\n": '"knocking": Option(("off", "on")),',
        '"penalty": Option(("one", ': '"double", ',
    },
    "engine/state.py": {
        "    show: Hand = ()\n": "    loud: bool = False\n",
        "    bot: bool = False\n": "    knocks: int = 0\n",
        "    palifico: bool = False\n": "    knocked: tuple[int, ...] = ()\n",
    },
    "engine/commands.py": {
        "    show: tuple[int, ...] = ()\n": "    loud: bool = False\n",
        "direction=self.direction,": " loud=self.loud,",
        'make the move now."""\n        return False\n': MOVES,
        "for kind in (PlaceBid, ": "Knock, Fold, ",
    },
    "engine/events.py": {"face=bid.face, ": "loud=bid.loud, "},
    "engine/rounds.py": {"max(abs(count - bid.quantity), 1)}\n": DOUBLE},
    "words/meanings.py": {
        "MEANINGS: Mapping[str, Meaning] = {\n": MEANING,
        'mark("The loser of a call loses one die."),': '"double": mark("A call costs two dice."),',
    },
    "words/labels.py": {"LABELS = {\n": '"knocking": because("label_knocking", "Knocking"),'},
    "words/refusals.py": {"SENTENCES = (\n": OBJECTIONS},
}


def write_copy(folder):
    shutil.copytree(ROOT / "games", folder / "games")
    for name, additions in ADDITIONS.items():
        path = folder / "games" / name
        source = path.read_text(encoding="utf-8")
        for anchor, addition in additions.items():
            assert source.count(anchor) == 1, f"{name} must have {anchor!r} once"
            source = source.replace(anchor, anchor + addition)
        path.write_text(source, encoding="utf-8")
