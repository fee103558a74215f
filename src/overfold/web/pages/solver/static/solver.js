// The Solver page: turns the lock form into a line of the locks field, and starts each new game from its first decision.

import { api, query, write } from "../live.js";

const fields = document.querySelector("[data-live-form]").elements;

/** A lock that the server refuses never joins the spot. */
async function addLock() {
  const [action, frequency, hands] = ["action", "frequency", "hands"].map((id) => document.getElementById(`lock-${id}`).value.trim());
  const tell = (words) => (document.getElementById("lock-error").textContent = words);
  if (!frequency && !hands) return tell("Say how often, or with which hands.");
  const share = frequency ? frequency.replace(",", ".").replace(/\s*%?$/, "%") : "100%";
  const lock = `${document.querySelector("[data-lock-at]").dataset.lockAt}: ${action} at ${share}${hands ? ` with ${hands}` : ""}`;
  // A new lock takes the place of one for the same hands at the same decision.
  const subject = (text) => `${text.split(":")[0]}:${text.split(" with ")[1] ?? ""}`.replace(/\s/g, "");
  const others = fields.locks.value.split("\n").filter((text) => subject(text) !== subject(lock));
  const locked = query();
  locked.set("locks", [...others, lock].join("\n").trim());
  tell("");
  try {
    await api("POST", `/solver/locks?${locked}`, {}, "");
  } catch ({ reason, message }) {
    return tell(`Not locked: ${reason ?? message}`);
  }
  write("locks", locked.get("locks"));
  document.getElementById("answer").scrollIntoView({ behavior: "smooth" });
}

document.addEventListener("click", ({ target }) => target.matches("[data-lock-at]") && addLock());
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".lock-form input")) addLock();
});

function startOver() {
  fields.line.value = fields.player.value = "";
}
fields.board.addEventListener("input", startOver);

const hasThird = () => fields.middle_range.value.trim() !== "";
let hadThird = hasThird();
fields.middle_range.addEventListener("input", () => {
  if (hasThird() !== hadThird) startOver();
  hadThird = hasThird();
});

// The effective stack follows from the stacks, once they are typed.
fields.stacks.addEventListener("input", () => {
  if (fields.stack.value === fields.stack.defaultValue) fields.stack.value = "";
});
