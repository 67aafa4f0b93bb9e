// The second half of a double tap must not press whatever the first half put under the finger.
// The click count cannot tell, since iOS always gives 1. So a control that has just arrived under
// the finger, or changed its words there, takes no taps for a moment.
export const DOUBLE_TAP_MS = 500;
const CONTROLS = "button, a, label";

const wordsOn = (control) => `${control.getAttribute("aria-label")} ${control.textContent}`;

addEventListener("click", ({ target, clientX, clientY }) => {
  const underFinger = () => document.elementFromPoint(clientX, clientY)?.closest(CONTROLS);
  const pressed = target.closest("button, a");
  // A key press has no finger.
  if (!pressed || pressed !== underFinger()) return;
  const words = wordsOn(pressed), barred = new Set();
  const changes = new MutationObserver(() => {
    const control = underFinger();
    if (!control || barred.has(control) || (control === pressed && wordsOn(control) === words)) return;
    control.style.pointerEvents = "none";
    barred.add(control);
  });
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  setTimeout(() => {
    changes.disconnect();
    for (const control of barred) control.style.pointerEvents = "";
  }, DOUBLE_TAP_MS);
}, { capture: true });
