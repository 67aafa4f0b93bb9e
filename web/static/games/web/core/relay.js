// Lets the windows of one browser share an event stream, since plain HTTP allows them six connections in all.
// The window that opened it last keeps it, because a stream starts with what a newcomer needs, and
// passes on what it hears. Web Locks would be simpler, but plain HTTP does not have them.
const HEARTBEAT_MS = 1500;
const SILENCE_MS = 5000;

/**
 * `giveWay()` is called when another window has the stream, so this one should close its own.
 * Then `hear(name, data)` gets its events, until `takeOver()` says that it has gone or frozen.
 */
export function relay(topic, { giveWay, hear, takeOver }) {
  const channel = new BroadcastChannel(`liarsdice.stream ${topic}`);
  let heldSince = null, listening = false, heartbeat, watchdog;

  function leave() {
    if (heldSince) channel.postMessage({ left: true });
    heldSince = null;
    listening = false;
    clearInterval(heartbeat);
    clearTimeout(watchdog);
  }

  channel.onmessage = ({ data: { since, left, event } }) => {
    if (heldSince && since > heldSince) {
      heldSince = null;
      giveWay();
      listening = true;
    }
    if (!listening) return;
    clearTimeout(watchdog);
    watchdog = setTimeout(takeOver, left ? 0 : SILENCE_MS);
    if (event) hear(event.name, event.data);
  };

  return {
    hold() {
      // The fraction breaks a tie.
      heldSince = Date.now() + Math.random();
      const announce = () => channel.postMessage({ since: heldSince });
      heartbeat = setInterval(announce, HEARTBEAT_MS);
      announce();
    },
    pass: (name, data) => channel.postMessage({ since: heldSince, event: { name, data } }),
    leave,
    end() {
      leave();
      channel.close();
    },
  };
}
