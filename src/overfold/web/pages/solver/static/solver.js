// The Solver page: turns the lock form into a line of the locks field, and starts each board from its first decision.

import { write } from "../live.js";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-lock-at]")) return;
  const [action, frequency, hands] = ["action", "frequency", "hands"].map((id) => document.getElementById(`lock-${id}`).value.trim());
  const share = frequency ? frequency.replace(",", ".").replace(/\s*%?$/, "%") : hands ? "100%" : "";
  document.getElementById("lock-error").textContent = share ? "" : "Say how often, or with which hands.";
  if (!share) return;
  const lock = `${target.dataset.lockAt}: ${action} at ${share}${hands ? ` with ${hands}` : ""}`;
  // A new lock takes the place of one for the same hands at the same decision.
  const subject = (text) => `${text.split(":")[0]}:${text.split(" with ")[1] ?? ""}`.replace(/\s/g, "");
  const others = document.getElementById("locks").value.split("\n").filter((text) => subject(text) !== subject(lock));
  write("locks", [...others, lock].join("\n").trim());
  document.getElementById("answer").scrollIntoView({ behavior: "smooth" });
});

document.getElementById("board").addEventListener("input", ({ target }) => {
  for (const name of ["line", "player"]) target.form.elements[name].value = "";
});

// The effective stack follows from the stacks, once they are typed.
document.getElementById("stacks").addEventListener("input", ({ target }) => {
  const stack = target.form.elements.stack;
  if (stack.value === stack.defaultValue) stack.value = "";
});
