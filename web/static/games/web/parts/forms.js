// Forms and buttons that run an action once, and say how it went.
import { DOUBLE_TAP_MS } from "../core/double-tap.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { html, useId, useRef } from "../core/ui.js";

export const Trouble = ({ error }) => error && html`<p class="trouble" role="alert">${error.message}</p>`;

/** `onSubmit` gets the fields by name and the form. Text that it returns is shown as good news. */
export function Form({ onSubmit, submit, look = "primary", layout = "stack", children }) {
  const action = useAction(DOUBLE_TAP_MS);
  function send(event) {
    event.preventDefault();
    const form = event.currentTarget;
    action.run(() => onSubmit(Object.fromEntries(new FormData(form)), form));
  }
  return html`<form class=${layout} onSubmit=${send} onInput=${action.wake}>
    ${children}
    <button class=${look} aria-disabled=${action.busy}>${submit}</button>
    <${Trouble} error=${action.error} />
    <p class="good" role="status">${typeof action.result === "string" && action.result}</p>
  </form>`;
}

export function Field({ label, hint, value, ...input }) {
  const id = useId();
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <input id=${id} defaultValue=${value} aria-describedby=${hint && `${id}-hint`} ...${input} />
    ${hint && html`<small id=${`${id}-hint`}>${hint}</small>`}
  </div>`;
}

/** `options` holds [value, text] pairs. */
export function Select({ label, hint, options, value, onPick }) {
  const id = useId();
  const pick = (event) => onPick(options[event.target.selectedIndex][0]);
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <select id=${id} value=${value} onChange=${pick} aria-describedby=${hint && `${id}-hint`}>
      ${options.map(([each, text]) => html`<option value=${each}>${text}</option>`)}
    </select>
    ${hint && html`<small id=${`${id}-hint`}>${hint}</small>`}
  </div>`;
}

export function Check({ label, hint, ...input }) {
  const id = useId();
  const box = html`<label class="check"><input type="checkbox" aria-describedby=${hint && id} ...${input} />${label}</label>`;
  return hint ? html`<div class="field">${box}<small id=${id}>${hint}</small></div>` : box;
}

/** With `ask`, the question must be answered first, by the button that says `yes`. */
export function Action({ run, ask, yes = t("Yes"), look, label, children }) {
  const action = useAction(DOUBLE_TAP_MS), dialog = useRef(), id = useId();
  const press = () => (ask ? dialog.current.showModal() : action.run(run));
  function agree() {
    dialog.current.close();
    action.run(run);
  }
  return html`
    <button type="button" class=${look} aria-label=${label} aria-disabled=${action.busy} onClick=${press}>${children}</button>
    ${ask && html`<dialog ref=${dialog} aria-labelledby=${id}>
      <p id=${id}>${ask}</p>
      <div class="row">
        <button type="button" onClick=${() => dialog.current.close()}>${t("Cancel")}</button>
        <button type="button" class="danger" onClick=${agree}>${yes}</button>
      </div>
    </dialog>`}
    <${Trouble} error=${action.error} />`;
}
