// Keeps an account page in step with the browser app and other tabs, and sends each form once.
const SESSION = "liarsdice.session";
const LEAVING = "liarsdice.leaving";
const RESEND_MS = 5000;

const mark = () => document.cookie.match(/(?:^|; )liarsdice_sign_in=([^;]+)/)?.[1];
let sentAt = -Infinity;
const sending = () => performance.now() - sentAt < RESEND_MS;

addEventListener("submit", (event) => {
  if (sending()) event.preventDefault();
  else sentAt = performance.now();
});
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});

/** Finishes a sign-out that the app began, or hands over a token that the cookie never had. */
async function reconcile() {
  const session = JSON.parse(localStorage.getItem(SESSION));
  const leaving = JSON.parse(localStorage.getItem(LEAVING)) ?? undefined;
  if (!leaving && (!session || (session.id && session.id === mark()))) return;
  const response = await fetch("/account/session", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Requested-With": "page" },
    body: JSON.stringify({ token: session?.token, leaving }),
  });
  if (!response.ok) return;
  localStorage.setItem(SESSION, JSON.stringify((await response.json()).session));
  localStorage.removeItem(LEAVING);
}

const { signIn, onward } = document.body.dataset;
if (signIn !== undefined) {
  const follow = () => {
    if (sending() || (mark() ?? "") === signIn) return;
    sentAt = performance.now();
    location.replace(mark() && onward ? onward : location.pathname + location.search);
  };
  // Offline, or with storage barred, the page still works as it was served.
  reconcile().then(follow, () => {});
  setInterval(follow, 1000);
}
