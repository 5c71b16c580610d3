// Every move ends in a new page, and an app that is resumed may have missed some.

import { checkIn } from "./device.js";

function refresh() {
  // Without a network, the badge stays as it is.
  if (!document.hidden) checkIn().catch(() => {});
}

document.addEventListener("visibilitychange", refresh);
document.addEventListener("live:changed", refresh);
refresh();
