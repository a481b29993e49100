// Refuses an outsize record before it is sent: the server could not hand a huge paste back.
const form = document.getElementById("upload");
const { file, text } = form.elements;

form.addEventListener("input", () => {
  const [chosen] = file.files;
  const tooLarge = (chosen ?? new Blob([text.value])).size > Number(form.dataset.maxBytes);
  file.setCustomValidity(tooLarge && chosen ? form.dataset.tooLarge : "");
  text.setCustomValidity(tooLarge && !chosen ? form.dataset.tooLarge : "");
});
