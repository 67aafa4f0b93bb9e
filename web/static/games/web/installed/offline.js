// The offline screen: says which end has failed, and leaves as soon as the server answers.
const RETRY_MS = 5000;

async function retry() {
  document.querySelector("h1").textContent = navigator.onLine ? "The server cannot be reached" : "You are offline";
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
  document.querySelector("[role=status]").textContent = `Last tried at ${new Date().toLocaleTimeString()}. This screen keeps trying by itself.`;
});
addEventListener("online", retry);
addEventListener("offline", retry);
setInterval(retry, RETRY_MS);
// Not at once: where only this address fails, the screen would reload without end.
if (!navigator.onLine) retry();
