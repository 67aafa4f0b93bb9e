// How the table looked after a given event. It is only for drawing: moves come from `you.legal`.

/** The seat that is still in and comes after `seat`, going "up" or "down". */
export function seatAfter(seats, seat, direction) {
  const others = [...seats.slice(seat + 1), ...seats.slice(0, seat)].filter((each) => each.dice_count);
  return others.at(direction === "down" ? -1 : 0).seat;
}

export const directionOf = (round) => round.bids[0]?.direction ?? "up";

/** The seat that has just passed, or null if the last move was not a pass. */
export function passerIn({ bids, passes }) {
  const last = passes?.at(-1);
  return last?.after === bids.length ? last.seat : null;
}

/** A round's bids and passes in the order made, each as {seat, bid}. A pass has no bid. */
export const movesIn = ({ bids, passes = [] }) => bids.flatMap((bid, index) =>
  [{ seat: bid.seat, bid }, ...passes.filter(({ after }) => after === index + 1).map(({ seat }) => ({ seat }))]);

/** For each time that a seat rolled again in this round, the dice that it showed first. */
export const showingsOf = (round, seat) => round.bids.filter((bid) => bid.seat === seat && bid.show?.length).map(({ show }) => show);

function settle(seat, delta) {
  if (seat.lives === null) seat.dice_count += delta;
  else seat.lives += delta;
  if (seat.lives === 0) seat.dice_count = 0;
}

export function sceneAt(view, log, seq) {
  const seats = view.seats.map((seat) => ({ ...seat, dice_count: view.rules.dice, lives: view.rules.lives || null, place: null }));
  const scene = { seats, round: null, toMove: null, outcome: null, winner: null };
  const after = (seat) => seatAfter(seats, seat, directionOf(scene.round));

  for (const { type, data } of log.slice(0, seq)) {
    if (type === "round_started") {
      for (const { seat, delta } of scene.outcome?.changes ?? []) settle(seats[seat], delta);
      Object.assign(scene, { round: { ...data, bids: [], passes: [], locked_face: null }, toMove: data.opener, outcome: null });
    } else if (type === "bid_placed") {
      const lastDie = view.guide.last_die_locks && seats[data.seat].dice_count === 1;
      if (lastDie || scene.round.palifico) scene.round.locked_face ??= data.face;
      scene.round.bids.push(data);
      scene.toMove = after(data.seat);
    } else if (type === "move_made") {
      if (data.move.type === "pass") scene.round.passes.push({ seat: data.seat, after: scene.round.bids.length });
      scene.toMove = after(data.seat);
    } else if (type === "round_ended") {
      Object.assign(scene, { outcome: data, toMove: null });
    } else if (type === "player_out") {
      seats[data.seat].place = data.place;
    } else if (type === "time_called") {
      for (const { seat, place } of data.places) seats[seat].place = place;
    } else if (type === "game_finished") {
      scene.winner = data.winner;
      seats[data.winner].place = 1;
    }
  }
  if (seq === view.version && view.turn) Object.assign(scene, { round: view.round, toMove: view.turn.seat });
  return scene;
}

/** The hands of a round that has ended, by seat. */
export function handsOf(log, number) {
  const ended = log.find(({ type, data }) => type === "round_ended" && data.number === number);
  return Object.fromEntries(ended?.data.hands.map(({ seat, dice }) => [seat, dice]) ?? []);
}

const BEATS = ["round_started", "bid_placed", "move_made", "round_ended"];

/** The moments worth a look: each deal, move and reveal, with the bookkeeping that follows it. */
export function beatsOf(log) {
  const events = log.filter(({ type }) => BEATS.includes(type));
  return events.map((event, index) => ({ event, until: (events[index + 1]?.seq ?? log.length + 1) - 1 }));
}
