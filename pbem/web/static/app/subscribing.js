// The settings' card for notifications. It shows the one `data-state` that holds for this browser.

import { Refusal } from "../board/server.js";
import { checkIn, isInstalled, post, startWorker } from "./device.js";

const card = document.getElementById("devices");
const button = card.querySelector("[data-subscribe]");
// Only Apple's browsers have this property, and of those only phones and tablets are touched.
const isIos = "standalone" in navigator && navigator.maxTouchPoints > 0;

function show(...states) {
  for (const each of card.querySelectorAll("[data-state]")) each.hidden = !states.includes(each.dataset.state);
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (isIos && !isInstalled) return "install";
  if (!("PushManager" in window && "Notification" in window)) return "unable";
  // eslint-disable-next-line no-restricted-globals -- looked for just above
  return Notification.permission === "denied" ? "denied" : null;
}

async function subscribe() {
  // First of all, since Safari asks only right after a tap.
  // eslint-disable-next-line no-restricted-globals -- the button shows only without an obstacle
  if ((await Notification.requestPermission()) !== "granted") return show(obstacle() ?? "off");
  // eslint-disable-next-line no-restricted-properties -- likewise
  const [{ pushManager }, { key }] = await Promise.all([startWorker(), post("key")]);
  // One that the site does not know may be dead, or bound to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  await post("add", { endpoint, ...keys });
  location.reload();
}

async function begin() {
  if (obstacle()) return show(obstacle());
  show();
  const device = await checkIn().catch(() => null);
  card.querySelector(`[data-device="${device}"]`)?.removeAttribute("hidden");
  show(device ? "on" : "off");
}

button.addEventListener("click", async () => {
  button.disabled = true;
  try {
    await subscribe();
  } catch (error) {
    card.querySelector("[data-state=refused]").textContent = error.message;
    show("off", error instanceof Refusal ? "refused" : "failed");
  }
  button.disabled = false;
});

begin();
