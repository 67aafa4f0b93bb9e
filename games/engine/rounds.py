"""How a round is dealt, and each way in which it can end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.engine import events
from games.engine.events import Event
from games.engine.hands import is_paso
from games.engine.state import Round, State

Step = tuple[State, list[Event]]


def deal(state: State, *, opener: int, palifico: bool = False) -> Step:
    number = state.round.number + 1
    hands = tuple(
        state.dealer.hand(number, index, seat.dice_count) for index, seat in enumerate(state.seats)
    )
    dealt = Round(number=number, opener=opener, hands=hands, palifico=palifico)
    state = replace(state, round=dealt, turn=state.turn + 1, to_move=opener)
    started = events.RoundStarted(
        number=number,
        opener=opener,
        dice_in_play=dealt.dice_in_play,
        ones_wild=state.ones_wild,
        palifico=palifico,
    )
    if state.blind_round:
        started["blind"] = True
    return state, [Event("round_started", started)]


def call(state: State, caller: int, *, auto: bool) -> Step:
    rules, bid, count = state.rules, state.round.bids[-1], _count(state)
    winner, loser = (bid.seat, caller) if count >= bid.quantity else (caller, bid.seat)
    losses = {loser: 1 if rules.penalty == "one" else max(abs(count - bid.quantity), 1)}
    if rules.penalty == "boxed" and count == bid.quantity:
        losses = {seat: 1 for seat in state.live_seats if seat != bid.seat}
    if rules.callers == "doubled" and caller != state.to_move:
        losses[loser] *= 2
    changes = {seat: -min(loss, state.seats[seat].stake) for seat, loss in losses.items()}
    shown = _reveal(state, "call", by=caller, auto=auto, count=count, changes=changes)
    return _settle(state, shown, changes, opener=winner if rules.opener == "winner" else loser)


def doubt_pass(state: State, caller: int, passer: int, *, auto: bool) -> Step:
    held = is_paso(state.round.hands[passer])
    winner, loser = (passer, caller) if held else (caller, passer)
    changes = {loser: -1}
    shown = _reveal(state, "call", by=caller, auto=auto, count=_count(state), changes=changes)
    shown["doubted_pass"] = {"seat": passer, "held": held}
    return _settle(
        state, shown, changes, opener=winner if state.rules.opener == "winner" else loser
    )


def exact(state: State, caller: int, *, auto: bool) -> Step:
    rules, count = state.rules, _count(state)
    if count != state.round.bids[-1].quantity:
        changes = {caller: -1}
    elif rules.exact == "spot_on":
        changes = {seat: -1 for seat in state.live_seats if seat != caller}
    else:
        changes = {caller: 1} if state.seats[caller].stake < (rules.lives or rules.dice) else {}
    shown = _reveal(state, "exact", by=caller, auto=auto, count=count, changes=changes)
    return _settle(state, shown, changes, opener=caller)


def void(state: State, leaver: int, *, reason: str, opener: int) -> Step:
    """End the round because a seat left: it loses all that it has, and nobody else loses any."""
    changes = {leaver: -state.seats[leaver].stake}
    chose = reason == "resigned"
    ended_by = "resign" if chose else "forfeit"
    shown = _reveal(state, ended_by, by=leaver, auto=not chose, count=None, changes=changes)
    return _settle(state, shown, changes, opener=opener, reason=reason)


def cancel(state: State, *, reason: str, ended_by: str = "cancel") -> Step:
    shown = _reveal(state, ended_by, by=None, auto=True, count=None, changes={})
    cancelled = Event("game_cancelled", events.GameCancelled(reason=reason))
    return replace(state, to_move=None), [Event("round_ended", shown), cancelled]


def call_time(state: State, clock_used: Sequence[int], stalled: Sequence[int] = ()) -> Step:
    """Places go by dice or lives, then by less clock used, then in turn from the first opener.

    Those who stalled come behind all who did not.
    """
    seats = list(state.seats)
    first = state.dealer.opener(len(seats))
    ranked = sorted(
        state.live_seats,
        key=lambda seat: (
            seat in stalled,
            -seats[seat].stake,
            clock_used[seat],
            (seat - first) % len(seats),
        ),
    )
    places = [events.FinalPlace(seat=seat, place=place) for place, seat in enumerate(ranked, 1)]
    for each in places:
        seats[each["seat"]] = replace(seats[each["seat"]], place=each["place"])
    called = events.TimeCalled(clock_used_ms=list(clock_used), places=places)
    if stalled:
        called["stalled"] = list(stalled)
    log = [
        Event("round_ended", _reveal(state, "time", by=None, auto=True, count=None, changes={})),
        Event("time_called", called),
        Event("game_finished", events.GameFinished(winner=ranked[0])),
    ]
    return replace(state, seats=tuple(seats), to_move=None, winner=ranked[0]), log


def _count(state: State) -> int:
    return sum(state.worth(hand, state.round.bids[-1]) for hand in state.round.hands)


def _reveal(
    state: State,
    ended_by: str,
    *,
    by: int | None,
    auto: bool,
    count: int | None,
    changes: Mapping[int, int],
) -> events.Outcome:
    current, bid = state.round, state.round.standing
    outcome = events.Outcome(
        number=current.number,
        ended_by=ended_by,
        by=by,
        auto=auto,
        ones_wild=state.ones_wild and not (bid and bid.pure),
        bid=events.placed(bid, state.rules) if bid else None,
        count=count,
        hands=[{"seat": s, "dice": list(hand)} for s, hand in enumerate(current.hands) if hand],
        changes=[{"seat": seat, "delta": delta} for seat, delta in changes.items()],
    )
    if bid and count is not None:
        if by != state.to_move:
            outcome["out_of_turn"] = True
        if state.rules.patterns == "on":
            for hand in outcome["hands"]:
                hand["counts"] = state.worth(current.hands[hand["seat"]], bid)
    return outcome


def _settle(
    state: State,
    shown: events.Outcome,
    changes: Mapping[int, int],
    *,
    opener: int,
    reason: str = "no_dice",
) -> Step:
    """Move the dice, place whoever went out, then finish the game or deal again."""
    seats = list(state.seats)
    newly_on_one = set()
    for number, delta in changes.items():
        seat = seats[number].changed_by(delta)
        if seat.dice_count == 1 and not seat.palifico_spent:
            newly_on_one.add(number)
            seat = replace(seat, palifico_spent=True)
        seats[number] = seat

    live = [number for number, seat in enumerate(seats) if seat.dice_count]
    log = [Event("round_ended", shown)]
    for number in changes:
        if number not in live:
            out = events.PlayerOut(seat=number, place=len(live) + 1, reason=reason)
            seats[number] = replace(seats[number], place=out["place"])
            log.append(Event("player_out", out))

    if len(live) == 1:
        winner = live[0]
        seats[winner] = replace(seats[winner], place=1)
        log.append(Event("game_finished", events.GameFinished(winner=winner)))
        return replace(state, seats=tuple(seats), to_move=None, winner=winner), log

    state = replace(state, seats=tuple(seats))
    special = state.rules.last_die in ("palifico", "obligar")
    palifico = special and opener in newly_on_one and len(live) >= 3
    state, dealt = deal(state, opener=state.live_from(opener), palifico=palifico)
    return state, log + dealt
