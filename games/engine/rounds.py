"""How a round is dealt, and each way in which it can end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.engine import events
from games.engine.events import Event
from games.engine.state import Round, State, matching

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
    return state, [Event("round_started", started)]


def call(state: State, caller: int, *, auto: bool) -> Step:
    bid, count = state.round.bids[-1], _count(state)
    winner, loser = (bid.seat, caller) if count >= bid.quantity else (caller, bid.seat)
    gap = abs(count - bid.quantity) if state.rules.penalty == "difference" else 1
    changes = {loser: -min(max(gap, 1), state.seats[loser].dice_count)}
    shown = _reveal(state, "call", by=caller, auto=auto, count=count, changes=changes)
    return _settle(
        state, shown, changes, opener=winner if state.rules.opener == "winner" else loser
    )


def exact(state: State, caller: int, *, auto: bool) -> Step:
    count = _count(state)
    if count != state.round.bids[-1].quantity:
        changes = {caller: -1}
    elif state.rules.exact == "spot_on":
        changes = {seat: -1 for seat in state.live_seats if seat != caller}
    else:
        changes = {caller: 1} if state.seats[caller].dice_count < state.rules.dice else {}
    shown = _reveal(state, "exact", by=caller, auto=auto, count=count, changes=changes)
    return _settle(state, shown, changes, opener=caller)


def void(state: State, leaver: int, *, reason: str, opener: int) -> Step:
    """End the round because a seat left: it loses all its dice, and nobody else loses any."""
    changes = {leaver: -state.seats[leaver].dice_count}
    chose = reason == "resigned"
    ended_by = "resign" if chose else "forfeit"
    shown = _reveal(state, ended_by, by=leaver, auto=not chose, count=None, changes=changes)
    return _settle(state, shown, changes, opener=opener, reason=reason)


def cancel(state: State, *, reason: str, ended_by: str = "cancel") -> Step:
    shown = _reveal(state, ended_by, by=None, auto=True, count=None, changes={})
    cancelled = Event("game_cancelled", events.GameCancelled(reason=reason))
    return replace(state, to_move=None), [shown, cancelled]


def call_time(state: State, clock_used: Sequence[int], stalled: Sequence[int] = ()) -> Step:
    """Places go by dice held, then by less clock used, then in turn from the first opener.

    Those who stalled come behind all who did not.
    """
    seats = list(state.seats)
    first = state.dealer.opener(len(seats))
    ranked = sorted(
        state.live_seats,
        key=lambda seat: (
            seat in stalled,
            -seats[seat].dice_count,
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
        _reveal(state, "time", by=None, auto=True, count=None, changes={}),
        Event("time_called", called),
        Event("game_finished", events.GameFinished(winner=ranked[0])),
    ]
    return replace(state, seats=tuple(seats), to_move=None, winner=ranked[0]), log


def _count(state: State) -> int:
    face = state.round.bids[-1].face
    return sum(matching(hand, face, ones_wild=state.ones_wild) for hand in state.round.hands)


def _reveal(
    state: State,
    ended_by: str,
    *,
    by: int | None,
    auto: bool,
    count: int | None,
    changes: Mapping[int, int],
) -> Event:
    current = state.round
    outcome = events.Outcome(
        number=current.number,
        ended_by=ended_by,
        by=by,
        auto=auto,
        ones_wild=state.ones_wild,
        bid=events.placed(current.standing) if current.standing else None,
        count=count,
        hands=[{"seat": s, "dice": list(hand)} for s, hand in enumerate(current.hands) if hand],
        changes=[{"seat": seat, "delta": delta} for seat, delta in changes.items()],
    )
    return Event("round_ended", outcome)


def _settle(
    state: State, shown: Event, changes: Mapping[int, int], *, opener: int, reason: str = "no_dice"
) -> Step:
    """Move the dice, place whoever went out, then finish the game or deal again."""
    seats = list(state.seats)
    newly_on_one = set()
    for number, delta in changes.items():
        seat = replace(seats[number], dice_count=seats[number].dice_count + delta)
        if seat.dice_count == 1 and not seat.palifico_spent:
            newly_on_one.add(number)
            seat = replace(seat, palifico_spent=True)
        seats[number] = seat

    live = [number for number, seat in enumerate(seats) if seat.dice_count]
    log = [shown]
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
    palifico = state.rules.last_die == "palifico" and opener in newly_on_one and len(live) >= 3
    state, dealt = deal(state, opener=state.live_from(opener), palifico=palifico)
    return state, log + dealt
