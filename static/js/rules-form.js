// A form with a choice of rules. The options that do not apply are hidden by site.css.

// Not `elements[name]`, since one field is called "length".
const field = (form, name) => form.elements.namedItem(name);

function setOptions(form, options) {
  for (const [name, value] of new URLSearchParams(options)) if (field(form, name)) field(form, name).value = value;
  // A value that follows from another option is not among the choices.
  for (const select of form.querySelectorAll(".custom select")) if (!select.value) select.selectedIndex = 0;
}

/** The chosen rule set is never left folded away. */
function showChosen(form) {
  const label = form.querySelector(".more-rules:not([open]) label:has(:checked)");
  if (label) form.querySelector(".tradition").append(label);
}

function refresh(form) {
  showChosen(form);
  const { elements } = form;
  for (const part of form.querySelectorAll("[data-not-for]")) {
    const box = part.querySelector("input");
    const fits = ([name, value]) => !field(form, name) || field(form, name).value === value;
    box.disabled = part.dataset.notFor.split(" ").includes(elements.preset.value);
    if (box.disabled || ![...new URLSearchParams(part.dataset.sets)].every(fits)) box.checked = false;
  }
  for (const part of form.querySelectorAll(".summary [data-field]")) {
    part.hidden = field(form, part.dataset.field).value !== part.dataset.value;
  }
}

function refreshAll() {
  for (const fields of document.querySelectorAll("[data-rules-fields]")) refresh(fields.closest("form"));
}

document.addEventListener("change", ({ target }) => {
  const sets = target.checked && target.closest("[data-sets]")?.dataset.sets;
  if (sets) setOptions(target.form, sets);
  refreshAll();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-adjusts]");
  if (!button) return;
  const { form, dataset } = button;
  setOptions(form, dataset.options ?? form.querySelector("[name=preset]:checked")?.dataset.options);
  form.elements.preset.value = "custom";
  refresh(form);
  form.querySelector(".custom select").focus();
});

// Back and Forward restore a form's values without a change event.
addEventListener("pageshow", refreshAll);
document.addEventListener("htmx:afterSwap", refreshAll);
document.addEventListener("toggle", refreshAll, true);
