// Requests to the public API, repeated when that is safe.
import { readToShow } from "./given-names.js";
import { language, t } from "./language.js";
import { session, suspendedToken } from "./session.js";
import { tokenRefused } from "./sign-in.js";

export const ROOT = "/api/v1";
const KEYED = /^\/(games|matchmaking|tournaments|clubs|seasons|puzzles)\b/;
const ATTEMPTS = 8;
// Someone is waiting to hear whether their tap worked, so a server out of reach is not tried for long.
const ATTEMPTS_UNREACHED = 3;
const OFFLINE = { code: "offline", detail: t("You are offline, so this was not done. Try again when you are back online.") };
const PATIENCE_MS = 20_000;
let skew = 0;

const FIELDS = {
  username: t("Username"),
  name: t("Name"),
  password: t("Password"),
  current_password: t("Current password"),
  email: t("Email"),
  days: t("Days"),
  quiet_hours: t("Quiet hours"),
  time_zone: t("Time zone"),
  first_at: t("First evening"),
  events: t("Evenings"),
  best: t("Results that count"),
};

function fieldError([name, messages]) {
  const problem = [messages].flat().join(" ");
  // The API's own names for fields are English words.
  const field = FIELDS[name] ?? (language === "en" && name[0].toUpperCase() + name.slice(1).replaceAll("_", " "));
  return field ? t("{field}: {problem}", { field, problem }) : problem;
}

export class Refusal extends Error {
  constructor(status, problem) {
    const fields = Object.entries(problem.errors ?? {}).map(fieldError);
    super(fields.join(" ") || problem.detail || t("The server answered {status}. Try again.", { status }));
    this.reason = problem.reason;
    this.values = problem.values ?? {};
    this.fieldReasons = problem.error_reasons ?? {};
    this.status = status;
    this.code = problem.code;
    this.removed = problem.removed === true;
    this.unanswered = status === 0 || status >= 500;
  }
}

/** The server's time, since deadlines must not depend on this device's clock. */
export const now = () => Date.now() + skew;

/** getRandomValues, unlike randomUUID, is there on plain http too. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A `next` link names the server's public address, which may not be the one in use. */
export const nextPath = (page) => page.next && page.next.slice(page.next.indexOf(ROOT) + ROOT.length);

const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function exchange(path, options) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(ROOT + path, { ...options, signal, cache: "no-store" });
    const text = await response.text();
    const ahead = Date.parse(response.headers.get("Date")) + 1000 - Date.now();
    skew = Math.abs(ahead) > 3000 ? ahead : 0;
    const json = text && response.headers.get("Content-Type")?.includes("json");
    // An export is saved as the server wrote it.
    const read = /\/export\b/.test(path) ? JSON.parse : readToShow;
    const wait = Number(response.headers.get("Retry-After"));
    return { status: response.status, data: json ? read(text) : {}, wait };
  } catch {
    const detail = t("The server cannot be reached. Check your connection and try again.");
    return { status: 0, data: { detail }, wait: 0 };
  }
}

async function request(method, path, body, { key, patient } = {}) {
  const token = session.get()?.token;
  const keyed = method === "POST" && KEYED.test(path);
  const headers = { "Accept-Language": language };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  if (keyed) headers["Idempotency-Key"] = key ?? randomHex();
  const repeatable = keyed || method === "GET" || method === "PUT";

  for (let attempt = 1; ; attempt++) {
    const options = { method, headers, body: body && JSON.stringify(body) };
    // It is tried even so, since a server on this same machine needs no network.
    const offline = !navigator.onLine;
    const { status, data, wait } = await exchange(path, options);
    // Only a request that never left is known to have done nothing.
    if (status === 0 && offline) throw new Refusal(0, attempt === 1 || method === "GET" ? OFFLINE : data);
    if (token && data.code === "suspended") suspendedToken.set(token);
    else if (path === "/me" && status === 200 && token === suspendedToken.get()) suspendedToken.set(null);
    if (status >= 200 && status < 300) return data;
    if (status === 401 && token && token === session.get()?.token) await tokenRefused(token);
    const passing = status === 0 || status >= 500 || (status === 429 && wait <= 5);
    const attempts = status === 0 && !patient ? ATTEMPTS_UNREACHED : ATTEMPTS;
    if (!repeatable || !passing || attempt >= attempts) throw new Refusal(status, data);
    await rest(Math.min(5000, Math.max(wait * 1000, 200 * 2 ** attempt)));
  }
}

export const api = {
  get: (path, query = {}) => request("GET", withQuery(path, query)),
  post: (path, body = {}, options = {}) => request("POST", path, body, options),
  put: (path, body) => request("PUT", path, body),
  patch: (path, body) => request("PATCH", path, body),
  delete: (path, body) => request("DELETE", path, body),

  async all(path, query = {}) {
    const rows = [];
    for (let next = withQuery(path, query); next; ) {
      const page = await request("GET", next);
      rows.push(...page.results);
      next = nextPath(page);
    }
    return rows;
  },
};
