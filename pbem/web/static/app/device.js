// This browser as the site's app. Only one that is installed or takes pushes has a service worker.

import { Refusal, request } from "../board/server.js";

const { csrf } = document.querySelector("script[data-app]").dataset;

export const isInstalled = matchMedia("(display-mode: standalone)").matches;

export async function post(what, fields) {
  const body = new URLSearchParams({ csrf_token: csrf, ...fields });
  const options = { method: "POST", body, headers: { Accept: "application/json" }, redirect: "error" };
  const response = await request(`/settings/devices/${what}`, options);
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

export async function startWorker() {
  await navigator.serviceWorker.register("/service-worker.js");
  return navigator.serviceWorker.ready;
}

/** Brings the badge and the notifications up to date. Returns this device's id, if it has one. */
export async function checkIn() {
  const worker = await (isInstalled ? startWorker() : navigator.serviceWorker?.getRegistration());
  if (!worker) return null;
  // eslint-disable-next-line no-restricted-properties -- an old browser has no subscription
  const subscription = await worker.pushManager?.getSubscription();
  const endpoint = subscription?.endpoint ?? "";
  const { device, waiting } = csrf ? await post("check-in", { endpoint }) : { waiting: [] };
  // eslint-disable-next-line no-restricted-properties -- and has shown nothing
  for (const shown of (await worker.getNotifications?.()) ?? []) {
    if (shown.data.asks && !waiting.includes(shown.data.game)) shown.close();
  }
  // iOS refuses a badge to an app that may not notify.
  navigator.setAppBadge?.(waiting.length).catch(() => {});
  return device;
}
