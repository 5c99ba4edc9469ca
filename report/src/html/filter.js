// Filters the overview's findings. Only the rows that are shown are in the page, so that thousands stay quick.
"use strict";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const list = element("findings", HTMLOListElement);
const search = element("search", HTMLInputElement);
const ownerChoice = element("owner", HTMLSelectElement);
const statusChoice = element("status", HTMLSelectElement);
const more = element("more", HTMLButtonElement);
const step = Number(list.dataset.step);
const rows = [list, element("rest", HTMLTemplateElement).content]
  .flatMap((parent) => [...parent.querySelectorAll("li")])
  .map((row) => ({ row, text: (row.textContent ?? "").toLowerCase() }));

/** @param {number} limit how many of the matching rows to show */
function show(limit) {
  const words = search.value.toLowerCase().split(/\s+/);
  const matching = rows.filter(
    ({ row, text }) =>
      ["", row.dataset.owner].includes(ownerChoice.value) &&
      ["", row.dataset.status].includes(statusChoice.value) &&
      words.every((word) => text.includes(word)),
  );
  list.replaceChildren(...matching.slice(0, limit).map(({ row }) => row));
  more.hidden = matching.length <= limit;
  element("count", HTMLElement).textContent = `Showing ${list.children.length} of ${matching.length}`;
}

const form = element("filter", HTMLFormElement);
form.addEventListener("input", () => show(step));
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => {
  const shown = list.children.length;
  show(shown + step);
  list.children[shown].querySelector("a")?.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && document.activeElement !== search) {
    event.preventDefault();
    search.focus();
  }
});
// On the way back to this page, the browser restores the form only after the script has run.
window.addEventListener("pageshow", () => show(step));
