// How the table looked after a given event. It is only for drawing: moves come from `you.legal`.

export function sceneAt(view, log, seq) {
  const seats = view.seats.map((seat) => ({ ...seat, dice_count: view.rules.dice, place: null }));
  const scene = { seats, round: null, toMove: null, outcome: null, winner: null };
  const after = (seat) => [...seats.slice(seat + 1), ...seats].find((each) => each.dice_count).seat;

  for (const { type, data } of log.slice(0, seq)) {
    if (type === "round_started") {
      for (const { seat, delta } of scene.outcome?.changes ?? []) seats[seat].dice_count += delta;
      Object.assign(scene, { round: { ...data, bids: [], locked_face: null }, toMove: data.opener, outcome: null });
    } else if (type === "bid_placed") {
      const lastDie = view.guide.last_die_locks && seats[data.seat].dice_count === 1;
      if (lastDie || scene.round.palifico) scene.round.locked_face ??= data.face;
      scene.round.bids.push(data);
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

const BEATS = ["round_started", "bid_placed", "round_ended"];

/** The moments worth a look: each deal, bid and reveal, with the bookkeeping that follows it. */
export function beatsOf(log) {
  const events = log.filter(({ type }) => BEATS.includes(type));
  return events.map((event, index) => ({ event, until: (events[index + 1]?.seq ?? log.length + 1) - 1 }));
}
