// Turns the Solver page's lock form into a line of the locks field.

import { write } from "./live.js";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-lock-at]")) return;
  const [action, frequency, hands] = ["action", "frequency", "hands"].map((id) => document.getElementById(`lock-${id}`).value.trim());
  const share = frequency ? frequency.replace(",", ".").replace(/\s*%?$/, "%") : hands ? "100%" : "";
  document.getElementById("lock-error").textContent = share ? "" : "Say how often, or with which hands.";
  if (!share) return;
  const lock = `${target.dataset.lockAt}: ${action} at ${share}${hands ? ` with ${hands}` : ""}`;
  write("locks", `${document.getElementById("locks").value}\n${lock}`.trim());
  document.getElementById("answer").scrollIntoView({ behavior: "smooth" });
});
