// Choosing among the presets, each in a line with a way to learn it.
import { t } from "../core/language.js";
import { html, useId } from "../core/ui.js";
import { LearnPreset } from "../practice/guides.js";

export function Presets({ book, value, onPick }) {
  const group = useId();
  return html`<fieldset class="presets">
    <legend>${t("Rules")}</legend>
    ${book.presets.map((preset) => html`<div class="preset" key=${preset.name}>
      <label>
        <input type="radio" name=${group} checked=${preset.name === value} onChange=${() => onPick(preset.name)}
          aria-label=${preset.label} aria-describedby=${`${group}-${preset.name}`} />
        <span><strong>${preset.label}</strong><small id=${`${group}-${preset.name}`}>${preset.description}</small></span>
      </label>
      <${LearnPreset} preset=${preset} look="link">${t("Learn")}<//>
    </div>`)}
  </fieldset>`;
}
