// Markup as tagged templates. Whatever is interpolated becomes text, never HTML.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);
export { render } from "../vendor/preact.js";
export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

export const classes = (...names) => names.filter(Boolean).join(" ");
