// Stands in for the browser's PushManager, which would call its maker's push service.
// It hands out the given subscriptions in order, and keeps its state across reloads.
/* global PushManager */
(subscriptions) => {
  const read = () => JSON.parse(localStorage.pushManager ?? '{"made": 0, "key": null}');
  const write = (facts) => (localStorage.pushManager = JSON.stringify({ ...read(), ...facts }));

  PushManager.prototype.getSubscription = async () => {
    const { made, key } = read(), json = subscriptions[made - 1];
    return key && {
      endpoint: json.endpoint,
      options: { applicationServerKey: Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)).buffer },
      toJSON: () => json,
      unsubscribe: async () => Boolean(write({ key: null })),
    };
  };
  PushManager.prototype.subscribe = async function ({ userVisibleOnly, applicationServerKey: key }) {
    if (!userVisibleOnly || read().made === subscriptions.length) throw new DOMException("Refused", "AbortError");
    if (read().key && read().key !== key) throw new DOMException("Another key is in use", "InvalidStateError");
    if (!read().key) write({ made: read().made + 1, key });
    return this.getSubscription();
  };
};
