// The ways into a guided round: a real game of one preset against easy bots.
import { t } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { html, useState } from "../core/ui.js";
import { makeTable } from "../game/seating.js";
import { ensurePlayer } from "../parts/entry.js";
import { Action } from "../parts/forms.js";
import { useRuleBook } from "../parts/rules.js";

/** Passes, palifico rounds and moves out of turn cannot happen between two players. */
const needsThree = ({ passing, last_die, callers }) => passing !== "off" || callers !== "next" || ["palifico", "obligar"].includes(last_die);

async function begin(preset, seats) {
  await ensurePlayer();
  await makeTable({ max_seats: seats, rules: preset }, Array(seats - 1).fill("easy"), { guided: true });
}

export const StartGuide = () => html`<${Action} look="primary" run=${() => begin("classic", 2)}>${t("Try a guided round")}<//>`;

export function LearnPreset({ preset: { name, label, rules }, look, children }) {
  return html`<${Action} look=${look} label=${t("Learn {preset} in a guided round", { preset: label })} run=${() => begin(name, needsThree(rules) ? 3 : 2)}>${children}<//>`;
}

export function EveryGuide() {
  const presets = useRuleBook().data?.presets;
  return presets && html`<section class="card guides">
    <h2>${t("Learn a game")}</h2>
    <p class="muted">${t("Each has a guided round against gentle bots, which explains its moves as they come up.")}</p>
    <div class="row">${presets.map((preset) => html`<${LearnPreset} preset=${preset}>${preset.label}<//>`)}</div>
  </section>`;
}

/** For someone who has no games yet. */
export function GuideOffer() {
  const [declined, setDeclined] = useState(recall("guideDeclined"));
  function decline() {
    remember("guideDeclined", true);
    setDeclined(true);
  }
  return !declined && html`<section class="card">
    <h2>${t("New to Liar's Dice?")}</h2>
    <p>${t("Learn it in two minutes, against a gentle bot, with each step explained.")}</p>
    <div class="row"><${StartGuide} /><button onClick=${decline}>${t("No thanks")}</button></div>
  </section>`;
}
