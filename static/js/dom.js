export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

/** Copies a field or a line, and has `note` say whether that worked. If not, it stays selected. */
export async function copy(source, note) {
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  let done = true;
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    done = document.execCommand("copy"); // plain HTTP has no clipboard API
  }
  note.textContent = done ? note.dataset.done : note.dataset.failed;
}
