// Choosing a language, each by its own name.
import { chooseLanguage, chosenLanguage, languages } from "../core/language-choice.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { html, useState } from "../core/ui.js";
import { whomToAsk } from "./contact.js";
import { Select, Trouble } from "./forms.js";

export function LanguageSwitch() {
  const saving = useAction(), [picked, setPicked] = useState(null);
  function pick(code) {
    setPicked(code);
    saving.run(() => chooseLanguage(code || null));
  }
  const options = [["", t("Follow my browser")], ...languages];
  const hint = html`${t("Translations are made by a language model, and not yet checked by native speakers. Send a correction or a new language to {operator}.", { operator: whomToAsk() })}
    ${" "}<a href="/languages/messages.pot">${t("The file to translate")}</a>`;
  return html`
    <${Select} label=${html`<span aria-hidden="true">🌐 </span>${t("Language")}`} options=${options} hint=${hint}
      value=${saving.busy ? picked : chosenLanguage() ?? ""} onPick=${pick} />
    <${Trouble} error=${saving.error} />`;
}
