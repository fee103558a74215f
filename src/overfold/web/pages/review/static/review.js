// What was set for one hand does not stay for the next. The range editors' undo brings a range back.

import { write } from "../live.js";

const { elements } = document.querySelector(".review");
const handShown = () => document.querySelector("[data-hand]")?.dataset.hand;
let hand = handShown();

for (const id of ["text", "hand", "player"]) {
  elements[id].addEventListener("input", () => {
    elements.step.value = "";
    if (id === "text") elements.hand.value = ""; // That id was of another hand.
    const shown = document.querySelector("[data-hand]:not([data-left])");
    if (id === "player" || !shown?.dataset.hand) return;
    shown.dataset.left = "";
    for (const name of ["site", "player", "oop_range", "ip_range"]) {
      if (elements[name].value) write(name, "");
    }
  });
}

// New grades open on the costliest decision.
document.addEventListener("click", ({ target }) => target.matches("[data-go]") && (elements.step.value = ""));

// Once a pasted hand is on the table, the box makes way for it.
document.addEventListener("answered", ({ detail }) => {
  if (!detail.valid) return;
  if (handShown() && handShown() !== hand && document.activeElement === elements.text) {
    document.getElementById("another").open = false;
    document.getElementById("another-title").focus();
  }
  hand = handShown();
});
