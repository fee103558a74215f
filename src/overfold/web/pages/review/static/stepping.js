// Steps through the hand. The page holds every step, so this only shows one of them and puts it in the address.
//
//   [data-step=n]  is shown at that step
//   [data-to=n]    a button that goes there; [data-by=n] goes so many on

import { query } from "../live.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const all = (selector) => document.querySelectorAll(`.walk ${selector}`);
const shown = () => Number(all(".board [data-step]:not([hidden])")[0].dataset.step);
let rememberSoon;

function go(step) {
  const last = all(".board [data-step]").length - 1;
  if (step < 0 || step > last) return;
  for (const part of all("[data-step]")) part.hidden = Number(part.dataset.step) !== step;
  for (const button of all("[data-to]")) button.ariaPressed = Number(button.dataset.to) === step;
  for (const button of all("[data-by]")) button.ariaDisabled = step === (button.dataset.by < 0 ? 0 : last);
  document.querySelector("[name=step]").value = step;
  clearTimeout(rememberSoon); // Browsers limit how often the address may change, and a key can be held down.
  rememberSoon = setTimeout(() => history.replaceState(null, "", `?${query()}`), 120);
}

document.addEventListener("click", ({ target }) => {
  const { to, by } = target.closest(".walk button")?.dataset ?? {};
  if (to || by) go(to ? Number(to) : shown() + Number(by));
});

document.addEventListener("keydown", (event) => {
  const hasOtherUse = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.closest("input, textarea, select, .editor");
  if (!(event.key in KEYS) || hasOtherUse || !all(".board").length) return;
  event.preventDefault();
  go(shown() + KEYS[event.key]);
});
