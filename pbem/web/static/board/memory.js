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

/** Fills empty text fields and ticks as they were left. Answers with a function that forgets. */
export function keepFields(key, fields) {
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  for (const field of fields) {
    const own = `${key}/${field.name}`;
    field[property(field)] ||= recall(own) ?? "";
    if (field[property(field)]) field.closest("details").open = true;
    field.addEventListener("input", () => remember(own, field[property(field)]));
  }
  return () => fields.forEach((field) => remember(`${key}/${field.name}`, ""));
}
