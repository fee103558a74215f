// The Train page. A [data-do] button sends its step to the server, and [data-keys] lists the keys that press it.

import { api, query, refresh } from "../live.js";
import { CELLS, Painter } from "../painter.js";

let painter;
let busy = false;

const sources = {
  given: () => document.getElementById("given").value,
  line: () => CELLS.filter(({ name }) => painter.weights[name]).map(({ name }) => name).join(" "),
};

async function send(button) {
  if (busy) return;
  busy = true;
  const { run, step } = button.closest("[data-run]").dataset;
  const value = sources[button.dataset.from]?.() ?? button.value;
  button.form.setAttribute("aria-busy", "true");
  try {
    // A run that has no answer yet is known by its settings alone.
    await api("POST", `/train/${run}?${query()}`, { step: +step, do: button.dataset.do, value }, "");
    await refresh();
  } catch (problem) {
    if (problem.field === "run") location.reload(); // The page says why it cannot go on.
    else document.getElementById("refusal").textContent = problem.message;
  }
  document.querySelector("[data-live-form]").removeAttribute("aria-busy");
  busy = false;
}

function setUp() {
  document.getElementById("given")?.focus();
  const stage = document.querySelector("[data-run]");
  if (stage && stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
  const grid = document.querySelector("[data-fills]");
  if (!grid || grid.children.length) return;
  const fills = JSON.parse(grid.dataset.fills);
  const fill = (cell) => fills[CELLS.indexOf(cell)];
  const kept = `line ${stage.dataset.run} ${stage.dataset.step}`; // A painting outlives a reload, or a look at another page.
  const count = () => {
    const shares = JSON.parse(grid.dataset.shares);
    const share = CELLS.reduce((sum, { name }, index) => sum + (painter.weights[name] ? shares[index] : 0), 0);
    document.getElementById("share").textContent = `You ${grid.dataset.verb} ${Math.round(100 * share)}%.`;
  };
  painter = new Painter(grid, {
    brush: (cell) => ({ combos: fill(cell) ? [cell.name] : [], weight: 1 }),
    fill,
    pressed: ({ name }) => Boolean(painter.weights[name]),
    done() {
      sessionStorage.setItem(kept, JSON.stringify(painter.weights));
      count();
    },
  });
  painter.weights = JSON.parse(sessionStorage.getItem(kept) ?? "{}");
  count();
  painter.draw();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (button) send(button);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const typing = event.target.matches("input:not([type=radio]), textarea, select");
  const pressing = event.target.matches("button, a") && (event.key === " " || event.key === "Enter");
  if (pressing || (typing && !(event.target.id === "given" && event.key === "Enter"))) return;
  const button = event.key === "Enter"
    ? document.querySelector("#stage .primary")
    : [...document.querySelectorAll("[data-keys]")].find((each) => event.key.length === 1 && each.dataset.keys.includes(event.key.toLowerCase()));
  if (!button) return;
  event.preventDefault();
  button.click();
});

document.getElementById("settings").addEventListener("change", ({ target }) => {
  if (!target.matches("select, [type=radio]")) return;
  // Another table may have other seats and lines.
  if (target.name === "table") for (const name of ["seat", "facing", "raiser"]) target.form.elements[name].value = "";
  target.form.requestSubmit();
});
document.addEventListener("answered", setUp);
setUp();
