// Run in a page: lists whatever overflows the screen, is cut off, covered or crushed.
/* global document, getComputedStyle, NodeFilter, scrollTo */
() => {
  const SLACK = 1.5, SHORT = 12;
  const width = document.documentElement.clientWidth, faults = new Set();
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const words = (element) => (element.ariaLabel || element.textContent || element.name || "").trim().slice(0, 40);
  const fault = (element, what) => faults.add(`<${element.localName}> "${words(element)}" ${what}`);
  const lineage = (element) => (element && element !== document.body ? [element, ...lineage(element.parentElement)] : []);
  const offScreen = (box) => box.left < -SLACK || box.right > width + SLACK;
  const inSidewaysScroller = (element) => lineage(element).some((each) => each.matches(".others") && each.scrollWidth > each.clientWidth);

  // What is kept only for screen readers is clipped on purpose.
  const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    lineage(element).every((each) => getComputedStyle(each).clipPath !== "inset(50%)");

  // A control that has just appeared under the pointer takes no taps for a moment.
  const justChanged = (control) => getComputedStyle(control).pointerEvents === "none";

  // The pseudo-language's brackets show a text that is all ours. One that holds a long name may be shortened.
  const wholeSentence = ({ data }) => /^\[.*\]$/.test(data.trim()) && !/W{10}/.test(data);

  const cutBy = (box, elements) => elements.find((each) => {
    const frame = each.getBoundingClientRect(), { overflowX, overflowY } = getComputedStyle(each);
    return (/hidden|clip/.test(overflowX) && (box.left < frame.left - SLACK || box.right > frame.right + SLACK)) ||
      (/hidden|clip/.test(overflowY) && (box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK));
  });

  if (document.documentElement.scrollWidth > width) faults.add(`The page is ${document.documentElement.scrollWidth} px wide`);

  for (const control of [...scope.querySelectorAll("a, button, input, select, textarea, summary")].filter(shown)) {
    control.scrollIntoView({ block: "center", inline: "center" });
    // A script can scroll what a person cannot.
    for (const each of lineage(control.parentElement)) if (getComputedStyle(each).overflow === "hidden") each.scrollTo(0, 0);
    scrollTo({ left: 0 });
    const box = control.getBoundingClientRect(), [first] = control.getClientRects();
    const onTop = document.elementFromPoint(first.left + first.width / 2, first.top + first.height / 2);
    // A long name may end in an ellipsis, even where it is a link.
    const cutter = cutBy(box, lineage(control.parentElement)), shortened = cutter && getComputedStyle(cutter).textOverflow === "ellipsis";
    if (shortened && control.localName === "a") continue;
    if (offScreen(box)) fault(control, "is off the screen");
    else if (cutter) fault(control, "is clipped");
    else if (!justChanged(control) && ![control, ...(control.labels ?? [])].some((each) => each.contains(onTop))) fault(control, "is covered");
    if (control.matches("button, .button") && control.scrollWidth > control.clientWidth + SLACK) fault(control, "is narrower than its text");
    if (control.matches("select, input:not([type=checkbox], [type=radio])") && box.width < 32) fault(control, "is crushed");
  }

  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (!shown(parent)) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const box = range.getBoundingClientRect(), cutter = cutBy(box, lineage(parent));
      if (!box.width) continue;
      // Chinese may break between any two characters.
      if (word.length <= SHORT && !/\p{Script=Han}/u.test(word) && new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) fault(parent, "breaks inside a word");
      if (cutter && (text.data.trim().length <= SHORT || wholeSentence(text))) fault(parent, "is cut short");
      if (!cutter && offScreen(box) && !inSidewaysScroller(parent)) fault(parent, "is off the screen");
    }
  }
  scrollTo(0, 0);
  return [...faults];
};
