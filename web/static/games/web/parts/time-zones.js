// Time zones, for a form to offer.
export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
export const zoneWords = (zone) => zone.replaceAll("_", " ");

/** `current` is among them, even if this browser calls it something else. */
export const zoneOptions = (current) =>
  [...new Set([deviceZone(), current, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort().map((zone) => [zone, zoneWords(zone)]);
