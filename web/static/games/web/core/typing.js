// Makes every field work with an input method, such as those for Chinese.
// Safari ends the composition before it reports the key, which then only this code gives away.
const COMPOSING_KEY_CODE = 229;

/** Turns full-width letters and commas, and "、", into those that a list of names is written with. */
export const plainNames = (text) => text.normalize("NFKC").replaceAll("、", ",");

// The Enter that accepts what was composed must not send it too.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.isComposing || event.keyCode === COMPOSING_KEY_CODE)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

function narrowDigits({ target, isComposing }) {
  if (isComposing || !["numeric", "decimal"].includes(target.inputMode)) return;
  const plain = target.value.normalize("NFKC");
  if (plain === target.value) return;
  target.value = plain;
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("input", narrowDigits, { capture: true });
addEventListener("compositionend", narrowDigits, { capture: true });
