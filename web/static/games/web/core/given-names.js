// The server names bots and closed accounts in English. These are their names in the page's language.
import { t } from "./language.js";

const BOTS = {
  Easy: (number) => t("Easy bot {number}", { number }),
  Normal: (number) => t("Normal bot {number}", { number }),
  Hard: (number) => t("Hard bot {number}", { number }),
  Master: (number) => t("Master bot {number}", { number }),
};

function givenName({ kind, username }) {
  if (kind === "deleted") return t("deleted");
  const [, level, number] = (kind === "bot" && username.match(/^(Easy|Normal|Hard|Master) bot (\d+)$/)) || [];
  return level ? BOTS[level](number) : username;
}

/** Parses an answer or an event, and renames such players wherever it holds them. */
export const readToShow = (text) =>
  JSON.parse(text, (_, value) => (value?.kind && typeof value.username === "string" ? { ...value, username: givenName(value) } : value));
