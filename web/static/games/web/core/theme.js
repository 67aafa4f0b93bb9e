// Light, dark, or whichever the device prefers.
import { signal } from "./signal.js";
import { recall, remember } from "./storage.js";

export const theme = signal(recall("theme") ?? "device");

document.documentElement.dataset.theme = theme.get();
theme.watch((chosen) => {
  document.documentElement.dataset.theme = chosen;
  remember("theme", chosen);
});
