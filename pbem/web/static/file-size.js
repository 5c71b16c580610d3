// Refuses a file that is too large before it is sent. The server reads nothing of such a form, and
// so could not give back what was typed in it.

for (const field of document.querySelectorAll("[data-most-bytes]")) {
  field.addEventListener("change", () => {
    const { mostBytes, tooLarge } = field.dataset;
    field.setCustomValidity(field.files[0]?.size > Number(mostBytes) ? tooLarge : "");
    field.reportValidity();
  });
}
