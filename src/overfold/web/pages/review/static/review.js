// What was set for one hand does not stay for the next. The range editors' undo brings a range back.

import { write } from "../live.js";

for (const id of ["text", "hand"]) {
  document.getElementById(id).addEventListener("input", ({ target }) => {
    if (id === "text") target.form.elements.hand.value = ""; // That id was of another hand.
    const shown = document.querySelector("[data-hand]");
    if (!shown) return;
    shown.removeAttribute("data-hand");
    for (const name of ["site", "player", "oop_range", "ip_range"]) {
      if (target.form.elements[name].value) write(name, "");
    }
  });
}
