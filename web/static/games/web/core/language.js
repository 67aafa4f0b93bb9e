// Sentences, lists, numbers and times in the page's language.
// A sentence is one literal in double quotes, so that `make messages` finds it.
const { sentences = {}, form } = self.CATALOGUE ?? {};

export const language = document.documentElement.lang;
/** For Intl: the browser's own region if it is of the page's language, as es-CL is of es. */
export const locale = navigator.languages.find((each) => each.split("-")[0] === language) ?? language;

const translation = (key) => (Object.hasOwn(sentences, key) ? sentences[key] : undefined);

/** Gives a string, or a list of children if a value is markup, such as a link. */
function fill(text, values = {}) {
  const parts = text.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? (values[part] ?? "") : part));
  return parts.some((part) => typeof part === "object") ? parts : parts.join("");
}

export const t = (text, values) => fill(translation(text) || text, values);
/** For a short text that means different things in different places. */
export const tc = (context, text, values) => fill(translation(`${context}\x04${text}`) || text, values);
/** The value named `count` chooses the plural form. */
export const tn = (one, many, values) => fill(translation(one)?.[form(values.count)] || (values.count === 1 ? one : many), values);

// Our English is British, which puts no comma before "and".
const listLocale = language === "en" ? "en-GB" : locale;
export const allOf = (items) => new Intl.ListFormat(listLocale, { type: "conjunction" }).format(items);
export const oneOf = (items) => new Intl.ListFormat(listLocale, { type: "disjunction" }).format(items);
/** A bare list, such as "A, B, C". It gives a list of children if an item is markup. */
export function listOf(items) {
  const places = new Intl.ListFormat(language, { style: "narrow" }).format(items.map((_, at) => `{${at}}`));
  return fill(places, items);
}
export const number = (value, options) => new Intl.NumberFormat(locale, options).format(value);
export const percent = (share) => number(share, { style: "percent" });
/** A measure such as "3 hours". `display` is "long", "short" or "narrow". */
export const measure = (value, unit, display = "long") => number(value, { style: "unit", unit, unitDisplay: display });
