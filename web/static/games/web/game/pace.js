// Shows moves one at a time, though bots make a dozen in an instant.
import { now } from "../core/api.js";
import { note, notesOn } from "../core/storage.js";
import { useEffect, useMemo, useRef, useState } from "../core/ui.js";
import { isOver } from "./feed.js";
import { maySpeak } from "./out-of-turn.js";
import { beatsOf } from "./scene.js";

const DWELL_MS = { round_started: 900, bid_placed: 1200, move_made: 1200, round_ended: 5500 };
const BEFORE_OWN_MOVE_MS = 700;
const BEFORE_CHANCE_TO_SPEAK_MS = 400;
const JUST_NOW_MS = 20_000;
const SHARE_OF_TURN = 0.2;

function isOwnMove({ type, data }, seat) {
  return !data.auto && !data.standing_order && (type === "round_ended" ? data.by : data.seat) === seat && seat !== undefined;
}

/** Where to start showing, and the beats that went by unseen before that. */
function arrival(view, beats) {
  const last = beats.length - 1, noted = notesOn(view.id).seen;
  if (!view.you || (isOver(view) && noted === undefined)) return { start: last, missed: [] };
  // A call proves nothing seen, since a standing order may have made it.
  const moved = beats.findLastIndex(({ event }) => event.type !== "round_ended" && isOwnMove(event, view.you.seat));
  const seen = Math.min(last, Math.max(noted ?? 0, moved));
  const unseen = beats.slice(seen + 1);
  const fresh = unseen.length && now() - Date.parse(unseen[0].event.at) < JUST_NOW_MS;
  return fresh ? { start: seen, missed: [] } : { start: last, missed: unseen };
}

/** Watching must not eat the clock of whoever is to move. */
function timeToSpare(view, lastBeat) {
  if (!view.you?.legal || !view.turn.deadline) return Infinity;
  const due = Date.parse(view.turn.bank_from ?? view.turn.deadline);
  // The game's limit can make a turn shorter than the clock says.
  const length = Math.min(view.clock.turn_seconds * 1000, due - Date.parse(lastBeat.event.at));
  return due - now() - length * (1 - SHARE_OF_TURN);
}

/** An event that `holds` accepts stays on show until the player moves on. */
export function usePace(view, log, holds = () => false) {
  const beats = useMemo(() => beatsOf(log), [log]);
  const arrived = useMemo(() => arrival(view, beats), []);
  const [index, setIndex] = useState(arrived.start);
  const [missed, setMissed] = useState(arrived.missed);
  const shownAt = useRef(0);
  const last = beats.length - 1;

  useEffect(() => {
    shownAt.current = Date.now();
  }, [index]);

  useEffect(() => {
    if (view.you && !missed.length) note(view.id, { seen: index });
  }, [index, missed.length]);

  const held = index < last && holds(beats[index].event);
  useEffect(() => {
    if (index === last || held) return;
    const own = isOwnMove(beats[index + 1].event, view.you?.seat);
    const { type } = beats[index].event, hurried = maySpeak(view) && type !== "round_ended";
    const dwell = (hurried ? BEFORE_CHANCE_TO_SPEAK_MS : own ? BEFORE_OWN_MOVE_MS : DWELL_MS[type]) - (Date.now() - shownAt.current);
    const timer = setTimeout(() => setIndex(index + 1), Math.min(dwell, timeToSpare(view, beats[last]) / 2));
    return () => clearTimeout(timer);
  }, [index, last, held]);

  // What happened behind a hidden tab or a lost connection is listed instead of acted out.
  const known = useRef(last);
  useEffect(() => {
    const fresh = beats.slice(known.current + 1);
    known.current = last;
    if (!fresh.length || !view.you) return;
    const late = now() - Date.parse(fresh[0].event.at) > JUST_NOW_MS;
    if (late || document.hidden) {
      setMissed((earlier) => [...earlier, ...beats.slice(index + 1)]);
      setIndex(last);
    } else if (isOwnMove(fresh[0].event, view.you.seat)) {
      setMissed([]);
    }
  }, [last]);

  return {
    beat: beats[index],
    behind: index < last,
    missed,
    next: () => setIndex(Math.min(last, index + 1)),
    skip: () => setIndex(last),
    dismiss: () => setMissed([]),
  };
}
