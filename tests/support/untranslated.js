// Run in a page in the pseudo-language: lists the words that are outside its brackets, seen or only spoken.
/* global document, NodeFilter */
() => {
  const PLAYERS_OWN = "bdi, code, textarea, script, noscript, [translate=no], option[lang], a[lang], button[lang]";
  const NOT_SENTENCES = [
    // Addresses, time zones, hashes and the tour's names.
    /\S*[/@]\S*|\b[0-9a-f]{8,}\b|\w*W{10}\w*/gi,
    // What Intl words.
    /\b(seconds?|minutes?|hours?|days?|min|and|or|[ap]m|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b/gi,
  ];
  const faults = new Set();
  let depth = 0;

  function read(text, element) {
    const outside = [...text].filter((each) => (each === "[" ? depth++ < 0 : each === "]" ? depth-- < 0 : depth === 0)).join("");
    const words = NOT_SENTENCES.reduce((rest, pattern) => rest.replace(pattern, ""), outside);
    if (/[A-Za-z]{2}/.test(words)) faults.add(`<${element.localName}> "${outside.trim().slice(0, 60)}" is not translated`);
  }

  // Languages and time zones go by their own names.
  const ownName = (element) => element.matches("option") && element.parentElement.querySelector("[value=UTC], [value=en-150]");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!parent.closest(PLAYERS_OWN) && !ownName(parent)) read(data, parent);
  }
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
    for (const element of document.querySelectorAll(`[${name}]:not(bdi)`)) read(element.getAttribute(name), element);
  }
  read(document.title, document.head);
  return [...faults];
};
