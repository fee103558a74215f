// The Solver page before the flop: the menu of tables, the hand under the pointer, and locks.

import { api, query, settled } from "../live.js";

const form = document.querySelector("[data-live-form]");
const fields = form.elements;
const byId = (id) => document.getElementById(id);

/** Fill in several fields, and ask for one answer. */
function fill(values) {
  for (const [name, value] of Object.entries(values)) fields[name].value = value;
  fields.line.dispatchEvent(new Event("input", { bubbles: true }));
}

// The line stays while the seats do, so that one decision can be compared from table to table.
byId("tables").addEventListener("change", ({ target }) => {
  const table = Object.fromEntries(new URL(target.value, location).searchParams);
  const cleared = Object.fromEntries([...query().keys()].map((name) => [name, ""]));
  const line = table.players === fields.players.value ? fields.line.value : "";
  for (const name of Object.keys(table)) fields[name].closest?.("details")?.setAttribute("open", "");
  fill({ ...cleared, ...table, line, show: fields.show.value });
});

// The number of seats and the list of stacks follow each other. These run before the form's own listener.
const stacks = () => fields.stacks.value.match(/[\d.]+/g) ?? [];
function seat(count) {
  fields.players.value = count;
  fields.line.value = "";
}
fields.stacks.addEventListener("input", () => {
  const count = stacks().length;
  if (count >= 2 && count <= 9 && String(count) !== fields.players.value) seat(count);
});
for (const radio of fields.players) {
  radio.addEventListener("input", () => {
    const [typed, count] = [stacks(), Number(radio.value)];
    if (typed.length > 1) fields.stacks.value = [...Array(count).fill(typed[0]), ...typed].slice(-count).join("/");
    seat(count);
  });
}

let chosen = null;

function inspect(name) {
  const view = document.querySelector("[data-hands]");
  if (!view) return;
  const sides = (view.sides ??= JSON.parse(view.dataset.hands));
  name ??= view.querySelector(`.grid [value="${chosen}"]:not(.absent)`) ? chosen : view.dataset.opening;
  for (const cell of view.querySelectorAll(".grid button")) {
    cell.classList.toggle("chosen", cell.value === name);
    cell.tabIndex = cell.value === name ? 0 : -1;
  }
  byId("hand-name").textContent = name;
  byId("hand-advice").textContent = sides[0][name].advice;
  byId("hand-here").textContent = sides[0][name].here;
  view.querySelectorAll(".hand tbody tr").forEach((row, action) => {
    const texts = sides.flatMap((hands) => hands[name].rows[action]);
    row.querySelectorAll("td").forEach((cell, column) => (cell.textContent = texts[column]));
  });
}

for (const type of ["pointerover", "focusin", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const cell = target.closest?.("[data-hands] .grid button");
    if (cell) inspect((chosen = cell.value));
  });
}

async function lock() {
  const wanted = { line: byId("lock").dataset.lockAt, action: byId("lock-action").value, share: byId("lock-share").value };
  try {
    fill(await api("POST", `/solver/preflop/lock?${query()}`, wanted, ""));
  } catch ({ message }) {
    byId("lock-error").textContent = message;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "lock") lock();
  if (target.matches("[data-unlock]")) fill({ locks: "" });
});
document.addEventListener("change", ({ target }) => {
  if (target.id === "lock-action") byId("lock-share").value = target.selectedOptions[0].dataset.share;
});
document.addEventListener("keydown", async ({ key, target }) => {
  if (key !== "Enter") return;
  if (target.id === "lock-share") lock();
  if (target.matches("#editing input[name]")) {
    await settled();
    form.querySelector(".preflop:not(.stale) [data-go]:not([hidden])")?.click();
  }
});

// A rare line is solved as soon as the player comes to it, though not again once they have cancelled that.
const started = new Set();
document.addEventListener("answered", () => {
  const panel = document.querySelector("[data-at-once]");
  if (!panel || started.has(panel.dataset.atOnce)) return;
  started.add(panel.dataset.atOnce);
  panel.querySelector("[data-go]:not([hidden])")?.click();
});

function arrive() {
  inspect();
  const strip = document.querySelector(".strip");
  const here = strip?.querySelector(".now") ?? strip?.lastElementChild;
  if (here) strip.scrollLeft = here.offsetLeft + here.offsetWidth / 2 - strip.clientWidth / 2;
}
document.addEventListener("answered", arrive);
arrive();
