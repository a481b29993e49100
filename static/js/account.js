// The account pages' forms.

// Refused here as well, so that nobody waits for 25 MB to upload just to be told no.
document.querySelector("[data-max-bytes]")?.addEventListener("change", ({ target: input }) => {
  const tooHeavy = input.files[0]?.size > Number(input.dataset.maxBytes);
  input.parentElement.querySelector(".errorlist")?.remove();
  input.setAttribute("aria-invalid", tooHeavy);
  input.setCustomValidity(tooHeavy ? input.dataset.tooHeavy : "");
  if (!tooHeavy) return;
  const error = document.createElement("p");
  Object.assign(error, { className: "errorlist", role: "alert", textContent: input.dataset.tooHeavy });
  input.parentElement.append(error);
});

// The header has the same switches as the profile; saving the form must not undo them.
document.addEventListener("preference", ({ detail: { name, value } }) => {
  const box = document.querySelector(`#profile [type=checkbox][name=${name}]`);
  if (box) box.checked = value === "on";
});

document.querySelector("main [aria-invalid=true]")?.focus();
