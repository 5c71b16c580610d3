// What the browser keeps between visits. Storage may be forbidden or full; the board works without.

export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** An empty `value` forgets. */
export function remember(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
  } catch {
    // Then it is not kept.
  }
}
