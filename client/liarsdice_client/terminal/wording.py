"""Games and events, in words."""

import shutil
import textwrap
from collections.abc import Iterable, Mapping

from liarsdice_client import models
from liarsdice_client.models import (
    Game,
    GameSummary,
    GameView,
    LogEntry,
    OptionEntry,
    Outcome,
    TournamentSummary,
)
from liarsdice_client.terminal import clocks

FACES = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
PAUSED = "Paused for maintenance: no clock runs, and quick matches and new rounds wait."
UNRATED = {
    "not_asked": "the host did not ask for it",
    "guest": "a guest has a seat",
    "bot": "a bot has a seat",
    "app": "an app's player has a seat",
    "same_opponents": "two of its players had already started three rated games together in a day",
    "cancelled": "it was cancelled",
    "sat_out": "a player left without making a move",
}
CANCELLED = {
    "unfilled": "The table did not fill in time.",
    "deserted": "Everyone left the table.",
    "unplayed": "No person had made a move.",
    "operator": "The operator ended it.",
    "host": "Its host called it off.",
    "manager": "Its organiser called it off.",
    "tournament": "So was its tournament.",
}


def dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def of_face(quantity: int, face: int) -> str:
    plural = "" if quantity == 1 else "es" if face == 6 else "s"
    return f"{quantity} {FACES[face]}{plural}"


def move_word(move_type: str) -> str:
    """Return what a player types for a move that is not a bid."""
    return "liar" if move_type == "call" else move_type


def labelled(player: models.PlayerCard) -> str:
    label = f" (via {player.app.name})" if player.app else " (program)" * player.automated
    return player.username + label


def players(game: Game) -> str:
    return ", ".join(labelled(seat.player) for seat in game.seats) or "nobody"


def seated(game: Game) -> str:
    return f"{len(game.seats)} of {game.max_seats} seats taken"


def house_rules(sentences: Iterable[str]) -> list[str]:
    width = max(20, shutil.get_terminal_size().columns)
    wrapper = textwrap.TextWrapper(width, initial_indent="  - ", subsequent_indent="    ")
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]


def rule_options(options: Iterable[OptionEntry]) -> list[str]:
    """List every house rule on offer, as it is typed."""
    lines = []
    for option in options:
        lines.append(option.description)
        lines += house_rules(
            f"{option.name}={each.value}{' (classic)' * (each.value == option.default)}"
            f": {each.description}"
            for each in option.values
        )
    return lines


def rated(game: Game) -> str:
    why = UNRATED.get(game.unrated_because or "")
    return "This game is rated." if game.rated else f"Not rated{f': {why}' if why else ''}."


def rules(played: Game | TournamentSummary) -> list[str]:
    heading = f"Rules: {played.rules.preset}{', with these house rules' * bool(played.house_rules)}"
    return [heading, *house_rules(played.house_rules)]


def terms(game: Game) -> list[str]:
    """List what a player agrees to by sitting down."""
    event = game.tournament
    return [
        *([f"Round {event.round} of the tournament {event.name}"] if event else []),
        *rules(game),
        *clocks.terms(game.clock, game.allow_vacation),
        rated(game),
    ]


def summary(game: GameSummary) -> str:
    if game.status == "active":
        whose = "YOUR TURN" if game.your_turn else "their turn"
        state = f"{whose}, {clocks.time_left(game.deadline)}"
    elif game.status == "waiting":
        state = f"{seated(game)}, {clocks.summary(game.clock)}"
    elif game.winner is not None:
        state = f"won by {game.name(game.winner)}{' when time was called' * clocks.called(game)}"
    else:
        state = game.status
    notes = ", rated" * game.rated + ", in a tournament" * bool(game.tournament)
    return f"{state}: {players(game)} ({game.rules.preset}{notes})"


def event(view: GameView, entry: LogEntry) -> list[str]:
    match data := entry.data:
        case models.RoundStarted():
            palifico = " Palifico: the opening face is locked." * data.palifico
            ones = _guide(view, data.ones_wild).caption.lower()
            in_play = dice(data.dice_in_play)
            return ["", f"Round {data.number}: {in_play} in play, {ones}.{palifico}"]
        case models.PlacedBid():
            bid = of_face(data.quantity, data.face)
            return [f"{view.name(data.seat)} bids {bid}{' (automatic)' * data.auto}."]
        case models.MoveMade():
            return [f"{view.name(data.seat)} says {data.move.type}{' (automatic)' * data.auto}."]
        case models.TurnMissed(by_operator=True):
            return [f"An operator ended {view.name(data.seat)}'s turn. It counts as missed."]
        case models.TurnMissed():
            return [f"{view.name(data.seat)} ran out of time."]
        case models.Outcome():
            return _reveal(view, data)
        case models.PlayerOut():
            return [f"{view.name(data.seat)} is out ({data.reason.replace('_', ' ')})."]
        case models.TimeCalled():
            return _places(view, data)
        case models.GameFinished():
            return ["", f"{view.name(data.winner)} wins the game.", *_rating_changes(view)]
        case models.GameCancelled():
            return [f"The game was cancelled. {CANCELLED.get(data.reason, '')}".rstrip()]
    return []


def _places(view: GameView, called: models.TimeCalled) -> list[str]:
    lines = ["Places go by dice held, then by less clock used, then in turn from the first opener:"]
    for each in called.places:
        seat = each.seat
        held, used = dice(view.seats[seat].dice_count), called.clock_used_ms[seat]
        lines.append(f"  {each.place}. {view.name(seat)}: {held}, {clocks.exactly(used)} used")
    lines += [
        f"{view.name(seat)} is placed behind the rest for stalling." for seat in called.stalled
    ]
    return lines


def _rating_changes(view: GameView) -> list[str]:
    changes = [
        f"{seat.player.username} {seat.rating_change:+}"
        for seat in view.seats
        if seat.rating_change is not None
    ]
    return [f"Ratings: {', '.join(changes)}."] if changes else []


def unseated(player_id: str, events: Iterable[LogEntry]) -> str:
    """Say why a player's seat has gone. A change of seats by lot does not count as leaving."""
    left = [entry.data for entry in events if isinstance(entry.data, models.PlayerLeft)]
    own = [data for data in left if data.player_id == player_id and not data.reseated]
    if own and own[-1].removed:
        return "The host removed you from this table."
    return "You have left this table."


def _guide(view: GameView, wild: bool) -> models.RoundGuide:
    """Return what the faces do in a round."""
    return next(guide for guide in view.guide.rounds if guide.ones_wild == wild)


def _reveal(view: GameView, outcome: Outcome) -> list[str]:
    bid, count = outcome.bid, outcome.count
    if bid is None or count is None or outcome.by is None:
        counted = set()
        why = "time was called" if outcome.ended_by == "time" else outcome.ended_by
        lines = [f"The round is void ({why})."]
    else:
        counted = {bid.face, *(f.face for f in _guide(view, outcome.ones_wild).faces if f.wild)}
        called = outcome.ended_by == "call"
        ending = "Liar! Called by" if called else f"{outcome.ended_by.capitalize()}! Claimed by"
        how = " (standing order)" if outcome.standing_order else ""
        lines = [f"{ending} {view.name(outcome.by)}{how}{' (automatic)' * outcome.auto}."]
    width = max(len(seat.player.username) for seat in view.seats)
    for hand in outcome.hands:
        shown = "".join(f"[{die}]" if die in counted else f" {die} " for die in hand.dice)
        lines.append(f"  {view.name(hand.seat):{width}}  {shown}".rstrip())
    if bid and count is not None:
        lines.append(f"The bid was {of_face(bid.quantity, bid.face)}; the count is {count}.")
    for change in outcome.changes:
        verb = "loses" if change.delta < 0 else "regains"
        lines.append(f"{view.name(change.seat)} {verb} {dice(abs(change.delta))}.")
    return lines


def situation(view: GameView) -> list[str]:
    """Tell the player where an active game stands."""
    if not (view.turn and view.round):
        return []
    turn, you, locked = view.turn, view.you, view.round.locked_face
    left = clocks.time_left(turn.deadline)
    notes = [f"  {note}" for note in clocks.notes(view, turn)]
    notes += [f"  {order(you.standing_order)}"] if you and you.standing_order else []
    hand = f"Your dice: {' '.join(map(str, you.dice))}." if you and you.dice else ""
    if not (you and you.legal):
        return [f"  Waiting for {view.name(turn.seat)} ({left}). {hand}".rstrip(), *notes]
    cups = [f"{s.player.username} {s.dice_count}" for s in view.seats if s.dice_count]
    legal = you.legal
    moves = [of_face(bids.min, bids.face) for bids in legal.bids]
    choices = [f"bid at least {', '.join(moves)}"] if moves else []
    choices += [move_word(name) for name, allowed in legal.others.items() if allowed]
    return [
        f"  Your turn ({left}). {hand}",
        *notes,
        f"  Dice held: {', '.join(cups)}.",
        *([f"  The face is locked at {FACES[locked]}."] if locked else []),
        f"  You may: {'; or '.join(choices)}.",
    ]


def order(call_at: Mapping[int, int]) -> str:
    if not call_at:
        return "You have no standing order."
    bids = " or ".join(of_face(quantity, face) for face, quantity in call_at.items())
    return f"Standing order for this round: call a bid of at least {bids}."


def said(message: models.MessageCard) -> list[str]:
    """Each line is marked, so that nobody can pass off talk as the game's own words."""
    return [f"<{message.player.username}> {line}" for line in message.text.splitlines()]
