// Makes a form's answer an ordinary page in the history, so that neither reload nor Back asks
// whether to send the form again.
history.replaceState(null, "", document.querySelector("[data-form-page]").dataset.formPage);
