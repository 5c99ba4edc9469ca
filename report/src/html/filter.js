// Filters the overview's findings. Only the rows that are shown are in the page, so that thousands stay quick.
// The view is kept in the address, so that it outlasts a reload and the way back.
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
const choices = ["show", "owner", "rank"].map((id) => element(id, HTMLSelectElement));
const controls = [search, ...choices];
const defaults = ["", ...choices.map((choice) => [...choice.options].find((it) => it.defaultSelected)?.value ?? "")];
const more = element("more", HTMLButtonElement);
const widen = element("widen", HTMLButtonElement);
const step = Number(list.dataset.step);
const rows = [list, element("rest", HTMLTemplateElement).content]
  .flatMap((parent) => [...parent.querySelectorAll("li")])
  .map((row) => ({ row, text: `${row.textContent} ${row.dataset.words}`.toLowerCase() }));

/** @param {number} limit how many of the matching rows to show */
function show(limit) {
  const words = search.value.toLowerCase().split(/\s+/);
  const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
  const matching = found.filter(({ row }) =>
    choices.every(({ id, value }) => value === "" || row.dataset[id]?.split(",").includes(value)),
  );
  list.replaceChildren(...matching.slice(0, limit).map(({ row }) => row));
  more.hidden = matching.length <= limit;
  widen.hidden = found.length === matching.length;
  widen.textContent = `Show the other ${found.length - matching.length}`;
  element("count", HTMLElement).textContent = `Showing ${list.children.length} of ${matching.length}`;

  const view = new URLSearchParams(controls.filter((it, at) => it.value !== defaults[at]).map((it) => [it.id, it.value]));
  if (limit > step) view.set("rows", String(limit));
  history.replaceState(null, "", `#${view}`);
}

function restore() {
  const view = new URLSearchParams(location.hash.slice(1));
  controls.forEach((control, at) => (control.value = view.get(control.id) ?? defaults[at]));
  show(Math.max(step, Number(view.get("rows")) || 0));
}

const form = element("filter", HTMLFormElement);
form.addEventListener("input", (event) => {
  // Whoever asks for an owner wants that one's findings, and most owners have none that fail.
  if (event.target === choices[1] && choices[0].value === "failing") choices[0].value = "new";
  show(step);
});
form.addEventListener("submit", (event) => event.preventDefault());
widen.addEventListener("click", () => {
  choices.forEach((choice) => (choice.value = ""));
  show(step);
  search.focus();
});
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
window.addEventListener("hashchange", restore);
// Now, so that the page is whole when the browser scrolls back. And again once it has put back the form's old values.
restore();
window.addEventListener("pageshow", restore);
