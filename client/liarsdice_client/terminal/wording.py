"""Games and events, in words."""

import shutil
import textwrap
from collections.abc import Iterable

from liarsdice_client import models
from liarsdice_client.models import (
    Game,
    GameSummary,
    GameView,
    LogEntry,
    OptionEntry,
    TournamentSummary,
)
from liarsdice_client.terminal import bids, clocks, reveals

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
        *clocks.terms(game.clock, game.allow_vacation, lives=bool(game.rules.lives)),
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
            return ["", *_new_round(view, data)]
        case models.PlacedBid():
            return _bid(view, data)
        case models.MoveMade(move=models.NamedMove(type="pass")):
            name = view.name(data.seat)
            return [f"{name} passes, claiming five different faces, five alike, or three and two."]
        case models.MoveMade():
            return [f"{view.name(data.seat)} says {data.move.type}{' (automatic)' * data.auto}."]
        case models.TurnMissed(by_operator=True):
            return [f"An operator ended {view.name(data.seat)}'s turn. It counts as missed."]
        case models.TurnMissed():
            return [f"{view.name(data.seat)} ran out of time."]
        case models.Outcome():
            return reveals.reveal(view, data)
        case models.PlayerOut(reason="no_dice") if view.rules.lives:
            return [f"{view.name(data.seat)} is out (no lives)."]
        case models.PlayerOut():
            return [f"{view.name(data.seat)} is out ({data.reason.replace('_', ' ')})."]
        case models.TimeCalled():
            return _places(view, data)
        case models.GameFinished():
            return ["", f"{view.name(data.winner)} wins the game.", *_rating_changes(view)]
        case models.GameCancelled():
            return [f"The game was cancelled. {CANCELLED.get(data.reason, '')}".rstrip()]
    return []


def _new_round(view: GameView, started: models.RoundStarted) -> list[str]:
    guide = next(each for each in view.guide.rounds if each.ones_wild == started.ones_wild)
    in_play = bids.dice(started.dice_in_play)
    lines = [f"Round {started.number}: {in_play} in play, {guide.caption.lower()}."]
    if started.blind:
        lines.append("Obligar: the opening face is locked, and only those with one die may look.")
    elif started.palifico:
        lines.append("Palifico: the opening face is locked.")
    return lines


def _bid(view: GameView, bid: models.PlacedBid) -> list[str]:
    name, claim = view.name(bid.seat), bids.in_words(view.rules, bid)
    lines = [f"{name} bids {claim} (automatic)." if bid.auto else f"{name} bids {claim}."]
    if bid.direction == "down":
        lines.append(f"{name} sends the turn down the seats.")
    elif bid.direction:
        lines.append(f"{name} sends the turn up the seats.")
    if bid.show:
        lines.append(f"{name} shows {bids.hand(view.rules, bid.show)} and rolls the rest again.")
    return lines


def _places(view: GameView, called: models.TimeCalled) -> list[str]:
    lines = [
        "Places go by lives left, then by less clock used, then in turn from the first opener:"
        if view.rules.lives
        else "Places go by dice held, then by less clock used, then in turn from the first opener:"
    ]
    for each in called.places:
        seat, used = each.seat, called.clock_used_ms[each.seat]
        lives = view.seats[seat].lives
        held = bids.dice(view.seats[seat].dice_count) if lives is None else bids.lives(lives)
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


def said(message: models.MessageCard) -> list[str]:
    """Each line is marked, so that nobody can pass off talk as the game's own words."""
    return [f"<{message.player.username}> {line}" for line in message.text.splitlines()]
