// Which club or season screen an address shows. Each is fetched when it is first opened.
import { t } from "../core/language.js";
import { later } from "../core/later.js";

export const CLUB_SCREENS = [
  { at: /^\/clubs$/, title: t("Clubs"), screen: later(() => import("./list.js"), "Clubs") },
  { at: /^\/clubs\/new$/, title: t("Make a club"), screen: later(() => import("./form.js"), "NewClub"), seated: true },
  { at: /^\/clubs\/([\w-]+)$/, title: t("Club"), screen: later(() => import("./page.js"), "ClubPage") },
  { at: /^\/clubs\/([\w-]+)\/edit$/, title: t("Edit the club"), screen: later(() => import("./form.js"), "EditClub"), seated: true },
  { at: /^\/clubs\/([\w-]+)\/members$/, title: t("Members"), screen: later(() => import("./members.js"), "MembersPage") },
  { at: /^\/clubs\/([\w-]+)\/new-season$/, title: t("Make a season"), screen: later(() => import("./season-form.js"), "NewSeason"), seated: true },
  { at: /^\/seasons\/([\w-]+)$/, title: t("Season"), screen: later(() => import("./season-page.js"), "SeasonPage") },
  { at: /^\/seasons\/([\w-]+)\/edit$/, title: t("Edit the season"), screen: later(() => import("./season-form.js"), "EditSeason"), seated: true },
  { at: /^\/seasons\/([\w-]+)\/projector$/, title: t("Projector"), screen: later(() => import("./season-projector.js"), "SeasonProjector") },
];
