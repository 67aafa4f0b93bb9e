"""Games and events, in words."""

import shutil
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
from liarsdice_client.terminal import bids, clocks, layout, reveals
from liarsdice_client.terminal.language import in_a_row, mark, t, tn

PAUSED = mark("Paused for maintenance: no clock runs, and quick matches and new rounds wait.")
UNRATED = {
    "not_asked": mark("Not rated: the host did not ask for it."),
    "guest": mark("Not rated: a guest has a seat."),
    "bot": mark("Not rated: a bot has a seat."),
    "app": mark("Not rated: an app's player has a seat."),
    "same_opponents": mark(
        "Not rated: two of its players had already started three rated games together in a day."
    ),
    "cancelled": mark("Not rated: it was cancelled."),
    "sat_out": mark("Not rated: a player left without making a move."),
}
CANCELLED = {
    "unfilled": mark("The table did not fill in time."),
    "deserted": mark("Everyone left the table."),
    "unplayed": mark("No person had made a move."),
    "operator": mark("The operator ended it."),
    "host": mark("Its host called it off."),
    "manager": mark("Its organiser called it off."),
    "tournament": mark("Its tournament was cancelled too."),
}
OUT = {
    "no_dice": mark("{name} is out (no dice)."),
    "resigned": mark("{name} is out (resigned)."),
    "removed": mark("{name} is out (removed)."),
    "forfeited": mark("{name} is out (forfeited)."),
}
OUT_OTHERWISE = mark("{name} is out.")


def labelled(player: models.PlayerCard) -> str:
    name = player.username
    if player.app:
        return t("{name} (via {app})", name=name, app=player.app.name)
    return t("{name} (program)", name=name) if player.automated else name


def players(game: Game) -> str:
    return in_a_row(labelled(seat.player) for seat in game.seats) or t("nobody")


def seated(game: Game) -> str:
    return t("{taken} of {seats} seats taken", taken=len(game.seats), seats=game.max_seats)


def house_rules(sentences: Iterable[str]) -> list[str]:
    width = max(20, shutil.get_terminal_size().columns)
    return [
        f"    {line}" if at else f"  - {line}"
        for sentence in sentences
        for at, line in enumerate(layout.wrapped(sentence, width - 4))
    ]


def rule_options(options: Iterable[OptionEntry]) -> list[str]:
    """List every house rule on offer, as it is typed."""
    lines = []
    for option in options:
        lines.append(option.description)
        for each in option.values:
            rule = f"{option.name}={each.value}"
            classic = t("{rule} (classic): {description}", rule=rule, description=each.description)
            plain = f"{rule}: {each.description}"
            lines += house_rules([classic if each.value == option.default else plain])
    return lines


def rated(game: Game) -> str:
    why = UNRATED.get(game.unrated_because or "")
    return t("This game is rated.") if game.rated else str(why or t("Not rated."))


def rules(played: Game | TournamentSummary) -> list[str]:
    preset = played.rules.preset
    heading = (
        t("Rules: {preset}, with these house rules", preset=preset)
        if played.house_rules
        else t("Rules: {preset}", preset=preset)
    )
    return [heading, *house_rules(played.house_rules)]


def terms(game: Game) -> list[str]:
    """List what a player agrees to by sitting down."""
    event = game.tournament
    return [
        *(
            [t("Round {round} of the tournament {name}", round=event.round, name=event.name)]
            if event
            else []
        ),
        *rules(game),
        *clocks.terms(game.clock, game.allow_vacation, lives=bool(game.rules.lives)),
        rated(game),
    ]


def summary(game: GameSummary) -> str:
    if game.status == "active":
        left = clocks.time_left(game.deadline)
        state = (
            t("YOUR TURN, {left}", left=left)
            if game.your_turn
            else t("their turn, {left}", left=left)
        )
    elif game.status == "waiting":
        state = in_a_row([seated(game), clocks.summary(game.clock)])
    elif game.winner is not None:
        name = game.name(game.winner)
        state = (
            t("won by {name} when time was called", name=name)
            if clocks.called(game)
            else t("won by {name}", name=name)
        )
    else:
        state = t("game cancelled") if game.status == "cancelled" else game.status
    notes = [
        game.rules.preset,
        *[t("rated game")] * game.rated,
        *[t("in a tournament")] * bool(game.tournament),
    ]
    return f"{state}: {players(game)} ({in_a_row(notes)})"


def event(view: GameView, entry: LogEntry) -> list[str]:
    match data := entry.data:
        case models.RoundStarted():
            return ["", *_new_round(view, data)]
        case models.PlacedBid():
            return _bid(view, data)
        case models.MoveMade(move=models.NamedMove(type="pass")):
            name = view.name(data.seat)
            return [
                t(
                    "{name} passes, claiming five different faces, five alike, or three and two.",
                    name=name,
                )
            ]
        case models.MoveMade():
            name, move = view.name(data.seat), bids.move_word(data.move.type)
            return [
                t("{name} says {move} (automatic).", name=name, move=move)
                if data.auto
                else t("{name} says {move}.", name=name, move=move)
            ]
        case models.TurnMissed(by_operator=True):
            return [
                t(
                    "An operator ended {name}'s turn. It counts as missed.",
                    name=view.name(data.seat),
                )
            ]
        case models.TurnMissed():
            return [t("{name} ran out of time.", name=view.name(data.seat))]
        case models.Outcome():
            return reveals.reveal(view, data)
        case models.PlayerOut(reason="no_dice") if view.rules.lives:
            return [t("{name} is out (no lives).", name=view.name(data.seat))]
        case models.PlayerOut():
            return [OUT.get(data.reason, OUT_OTHERWISE)(name=view.name(data.seat))]
        case models.TimeCalled():
            return _places(view, data)
        case models.GameFinished():
            return [
                "",
                t("{name} wins the game.", name=view.name(data.winner)),
                *_rating_changes(view),
            ]
        case models.GameCancelled():
            return [
                " ".join(
                    [t("The game was cancelled."), str(CANCELLED.get(data.reason, ""))]
                ).rstrip()
            ]
    return []


def _new_round(view: GameView, started: models.RoundStarted) -> list[str]:
    guide = next(each for each in view.guide.rounds if each.ones_wild == started.ones_wild)
    lines = [
        tn(
            "Round {number}: {count} die in play. {wild}.",
            "Round {number}: {count} dice in play. {wild}.",
            number=started.number,
            count=started.dice_in_play,
            wild=guide.caption,
        )
    ]
    if started.blind:
        lines.append(
            t("Obligar: the opening face is locked, and only those with one die may look.")
        )
    elif started.palifico:
        lines.append(t("Palifico: the opening face is locked."))
    return lines


def _bid(view: GameView, bid: models.PlacedBid) -> list[str]:
    name, claim = view.name(bid.seat), bids.in_words(view.rules, bid)
    lines = [
        t("{name} bids {claim} (automatic).", name=name, claim=claim)
        if bid.auto
        else t("{name} bids {claim}.", name=name, claim=claim)
    ]
    if bid.direction == "down":
        lines.append(t("{name} sends the turn down the seats.", name=name))
    elif bid.direction:
        lines.append(t("{name} sends the turn up the seats.", name=name))
    if bid.show:
        lines.append(
            t(
                "{name} shows {dice} and rolls the rest again.",
                name=name,
                dice=bids.hand(view.rules, bid.show),
            )
        )
    return lines


def _places(view: GameView, called: models.TimeCalled) -> list[str]:
    lines = [
        t("Places go by lives left, then by less clock used, then in turn from the first opener:")
        if view.rules.lives
        else t(
            "Places go by dice held, then by less clock used, then in turn from the first opener:"
        )
    ]
    for each in called.places:
        seat, used = each.seat, called.clock_used_ms[each.seat]
        lives = view.seats[seat].lives
        held = bids.dice(view.seats[seat].dice_count) if lives is None else bids.lives(lives)
        lines.append(
            "  "
            + t(
                "{place}. {name}: {held}, {time} used",
                place=each.place,
                name=view.name(seat),
                held=held,
                time=clocks.exactly(used),
            )
        )
    lines += [
        t("{name} is placed behind the rest for stalling.", name=view.name(seat))
        for seat in called.stalled
    ]
    return lines


def _rating_changes(view: GameView) -> list[str]:
    changes = [
        f"{seat.player.username} {seat.rating_change:+}"
        for seat in view.seats
        if seat.rating_change is not None
    ]
    return [t("Ratings: {changes}.", changes=in_a_row(changes))] if changes else []


def unseated(player_id: str, events: Iterable[LogEntry]) -> str:
    """Say why a player's seat has gone. A change of seats by lot does not count as leaving."""
    left = [entry.data for entry in events if isinstance(entry.data, models.PlayerLeft)]
    own = [data for data in left if data.player_id == player_id and not data.reseated]
    if own and own[-1].removed:
        return t("The host removed you from this table.")
    return t("You have left this table.")


def said(message: models.MessageCard) -> list[str]:
    """Each line is marked, so that nobody can pass off talk as the game's own words."""
    return [f"<{message.player.username}> {line}" for line in message.text.splitlines()]
