// What every page can do: copy a remedy, and jump from one violation of a source file to the next.
"use strict";

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", () => {
    const text = button.previousElementSibling;
    if (text === null) return;
    getSelection()?.selectAllChildren(text);
    // A page that a CI server hands out over plain HTTP has no clipboard.
    const copied = navigator.clipboard?.writeText(text.textContent ?? "") ?? Promise.reject();
    copied.then(
      () => (button.textContent = "Copied"),
      () => (button.textContent = "Press Ctrl+C"),
    );
  });
}

const violations = [...document.querySelectorAll("details.violation")];
document.addEventListener("keydown", (event) => {
  if (!["n", "p"].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  const here = Number(location.hash.slice(2)) || 0;
  const lineOf = (/** @type {Element} */ it) => Number(it.id.slice(1));
  const next =
    event.key === "n"
      ? (violations.find((it) => lineOf(it) > here) ?? violations[0])
      : (violations.filter((it) => lineOf(it) < here).pop() ?? violations[violations.length - 1]);
  if (next === undefined) return;
  location.replace(`#${next.id}`);
  next.querySelector("summary")?.focus({ preventScroll: true });
});
