// The offline screen: says which end has failed, and leaves as soon as the server answers.
const RETRY_MS = 5000;
// The page holds its sentences, since no catalogue is kept for use offline.
const heading = document.querySelector("h1"), note = document.querySelector("[role=status]");

async function retry() {
  heading.textContent = navigator.onLine ? heading.dataset.online : heading.dataset.offline;
  const answer = await fetch("/", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(RETRY_MS) }).catch(() => null);
  if (answer?.ok) location.pathname === "/offline" ? location.replace("/") : location.reload();
}

try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("liarsdice.theme"));
} catch {
  // With storage barred, the device's theme stands.
}
document.querySelector("button").addEventListener("click", async () => {
  await retry();
  note.textContent = note.dataset.tried.replace("{time}", new Date().toLocaleTimeString(document.documentElement.lang));
});
addEventListener("online", retry);
addEventListener("offline", retry);
setInterval(retry, RETRY_MS);
// Not at once: where only this address fails, the screen would reload without end.
if (!navigator.onLine) retry();
