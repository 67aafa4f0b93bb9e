// The form for a player's time zone and quiet hours.
import { api } from "../core/api.js";
import { t } from "../core/language.js";
import { sendsMail } from "../core/server.js";
import { html, useState } from "../core/ui.js";
import { Check, Field, Form, Select } from "./forms.js";
import { deviceZone, zoneOptions, zoneWords } from "./time-zones.js";

const NIGHT = { from: "23:00", to: "07:00" };

export function QuietHoursForm({ me, reload }) {
  const own = deviceZone(), unset = me.time_zone === "UTC" && !me.quiet_hours;
  // Each is null until it is touched, and follows the account until then.
  const [pickedZone, setZone] = useState(null), [ticked, setQuiet] = useState(null);
  const zone = pickedZone ?? (unset ? own : me.time_zone), quiet = ticked ?? Boolean(me.quiet_hours);
  const hours = me.quiet_hours ?? NIGHT;
  const purpose = sendsMail ? t("For quiet hours, and for times in mail.") : t("For quiet hours.");

  async function save({ from, to }) {
    const newZone = zone !== me.time_zone, newHours = from !== me.quiet_hours?.from || to !== me.quiet_hours?.to;
    await api.patch("/me", { ...(newZone && { time_zone: zone }), ...(newHours && { quiet_hours: quiet ? { from, to } : null }) });
    await reload();
    // An account on UTC looks as if it has chosen no zone, so that choice stays on screen.
    if (zone !== "UTC") setZone(null);
    setQuiet(null);
    return t("Saved. It applies from your next turn.");
  }
  return html`<${Form} onSubmit=${save} submit=${t("Save zone and hours")} look="">
    <${Select} label=${t("Time zone")} options=${zoneOptions(me.time_zone)} value=${zone} onPick=${setZone}
      hint=${zone === me.time_zone ? purpose : t("Not saved yet: your account is on {zone}.", { zone: zoneWords(me.time_zone) })} />
    ${zone !== own && html`<button type="button" class="link" onClick=${() => setZone(own)}>${t("Use this device's zone, {zone}", { zone: zoneWords(own) })}</button>`}
    <${Check} label=${t("Keep quiet hours")} checked=${quiet} onChange=${(event) => setQuiet(event.target.checked)}
      hint=${t("Up to 10 hours a day. Notices of your turns wait, unless a turn would run out first. Your clock stands still where turns last an hour or more, unless the table says not.")} />
    ${quiet && html`<div class="inline" key=${`${hours.from} ${hours.to}`}>
      <${Field} label=${t("Quiet from")} name="from" type="time" value=${hours.from} required />
      <${Field} label=${t("Quiet until")} name="to" type="time" value=${hours.to} required />
    </div>`}
  <//>`;
}
