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
export function request(url, options) {
  const impatient = new AbortController();
  setTimeout(() => impatient.abort(), PATIENCE);
  return fetch(url, { signal: impatient.signal, ...options });
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export async function getJson(url) {
  const response = await request(url, { headers: { Accept: "application/json" } });
  if (response.ok) return response.json();
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  throw new Refusal((await response.json()).error, response.status);
}

/** Tries until there is an answer, for as long as `onTrouble()` says that one is still wanted. */
export async function insist(url, onTrouble) {
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    try {
      return await getJson(url);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (!onTrouble()) return null;
    }
    await new Promise((resume) => {
      setTimeout(resume, wait);
      addEventListener("online", resume, { once: true });
    });
  }
}
