// Asking the server, over a connection that may come and go.

const PATIENCE = 15_000;
const LONGEST_PAUSE = 15_000;

/** The server has answered, and said no. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A request that hangs fails like one that is lost. */
export const request = (url, options) =>
  fetch(url, { signal: AbortSignal.timeout(PATIENCE), ...options });

export async function getJson(url) {
  const response = await request(url, { headers: { Accept: "application/json" } });
  if (response.ok) return response.json();
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  throw new Refusal((await response.json()).error, response.status);
}

/** Tries until there is an answer, for as long as `onTrouble()` says that one is still wanted. */
export async function insist(url, onTrouble) {
  for (let pause = 1000; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      return await getJson(url);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (!onTrouble()) return null;
    }
    await new Promise((resume) => {
      setTimeout(resume, pause);
      addEventListener("online", resume, { once: true });
    });
  }
}
