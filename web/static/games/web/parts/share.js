// Links for other people to follow, and QR codes of them.
import { t } from "../core/language.js";
import { html, useMemo } from "../core/ui.js";
import { encode } from "../vendor/uqr.js";

// The standard asks for a light margin of four modules.
const MARGIN = 4;

/** `path` is a route of the app, such as `/games/ID?code=CODE`. */
export function shareLink(path) {
  const origin = document.documentElement.dataset.shareOrigin || location.origin;
  return `${origin}/#${path.replace(/^\/?#/, "")}`;
}

/** Drawn here, so that an invite code is in no request. It is as wide as its parent, up to `--qr`. */
export function QrCode({ text, label = t("QR code of the link") }) {
  const { size, squares } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: MARGIN });
    return { size, squares: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
  }, [text]);
  return html`<svg class="qr" role="img" aria-label=${label} viewBox=${`0 0 ${size} ${size}`} shape-rendering="crispEdges">
    <rect width=${size} height=${size} fill="#fff" /><path d=${squares} fill="#000" />
  </svg>`;
}
