// Stands in for the system's tray of notifications and the app's badge, in a page or a worker.
// Chromium's own tray drops each after 25 seconds, and now and then one that it has only just shown.
/* global caches, self, ServiceWorkerRegistration */
() => {
  const tray = () => caches.open("tray");

  async function listed() {
    const cache = await tray(), found = await cache.matchAll();
    const shown = await Promise.all(found.map((each) => each.json()));
    return shown.map((each) => Object.setPrototypeOf(each, self.TrayNotification.prototype));
  }

  navigator.setAppBadge = async (count) => (self.badge = count);
  self.TrayNotification = class {
    close() {
      tray().then((cache) => cache.delete(this.address));
    }
  };
  ServiceWorkerRegistration.prototype.getNotifications = async ({ tag } = {}) =>
    (await listed()).filter((each) => !tag || each.tag === tag);
  // As in Safari, a tag replaces nothing.
  ServiceWorkerRegistration.prototype.showNotification = async (title, options) => {
    const address = `/tray/${Math.random()}`;
    await (await tray()).put(address, Response.json({ title, ...options, address }));
  };
};
