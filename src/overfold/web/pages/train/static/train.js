// The Train page. A [data-do] button sends its step to the server. One that is [data-at-once] needs no press.

import { api, query, refresh } from "../live.js";
import { CELLS, Painter } from "../painter.js";
import "./keys.js";

const PATIENCE = 500; // Milliseconds before a wait shows its progress.

const CHOOSING = "#choosing"; // In the address, it keeps the settings open from one choice to the next.

let painter;
let busy = false;
let pointed = true;

const sources = {
  given: () => document.getElementById("given").value,
  line: () => CELLS.filter(({ name }) => painter.weights[name]).map(({ name }) => name).join(" "),
};

/** Show what the server is solving, for as long as the run stays at this step. */
async function showProgress(run, waiting) {
  for (let pause = PATIENCE; ; pause = 200) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const box = document.getElementById("solving");
    if (!box || !waiting()) return;
    box.hidden = false;
    const [share, words] = await api("GET", `/train/${run}/progress`, undefined, "").catch(() => [0, ""]);
    box.querySelector("span").textContent = words || "Dealing";
    box.querySelector("progress").value = share;
  }
}

async function send(button) {
  if (busy) return;
  busy = true;
  const { run, step } = button.closest("[data-run]").dataset;
  const value = sources[button.dataset.from]?.() ?? button.value;
  button.form.setAttribute("aria-busy", "true");
  let waiting = true;
  let refused = false;
  showProgress(run, () => waiting);
  try {
    // A run that has no answer yet is known by its settings alone.
    await api("POST", `/train/${run}?${query()}`, { step: +step, do: button.dataset.do, value }, "");
    await refresh();
    // On a phone the header would push the grade out of sight.
    if (matchMedia("(max-width: 600px)").matches) document.querySelector("[data-run]")?.scrollIntoView();
  } catch (problem) {
    refused = true;
    document.getElementById("solving")?.setAttribute("hidden", "");
    if (problem.field === "run") location.reload(); // The page says why it cannot go on.
    else document.getElementById("refusal").textContent = problem.message;
  }
  document.querySelector("[data-live-form]").removeAttribute("aria-busy");
  waiting = busy = false;
  if (!refused) playOn();
}

function playOn() {
  document.querySelector("[data-at-once]")?.click();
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

document.addEventListener("pointerdown", () => (pointed = true));
document.addEventListener("keydown", () => (pointed = false));
document.getElementById("settings").addEventListener("change", ({ target }) => {
  if (!target.matches("select, [type=radio]")) return;
  // Another table may have other seats and lines.
  if (target.name === "table") for (const menu of target.form.querySelectorAll("#seat, #facing, #raiser")) menu.value = "";
  target.form.action = CHOOSING;
  target.form.requestSubmit();
  if (pointed) target.blur(); // So that keys answer at once. Whoever goes by the keyboard keeps their place.
});
if (location.hash === CHOOSING) {
  document.getElementById("drills").open = true;
  history.replaceState(null, "", location.search);
}
document.addEventListener("answered", setUp);
setUp();
playOn();
