// The Solver page's own two controls: adding a lock at the present node, and opening a file.

import { api, write } from "./live.js";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-lock-at]")) return;
  const [action, frequency, hands] = ["action", "frequency", "hands"].map((id) => document.getElementById(`lock-${id}`).value.trim());
  const share = frequency ? frequency.replace(",", ".").replace(/\s*%?$/, "%") : hands ? "100%" : "";
  if (!share) return document.getElementById("lock-frequency").focus();
  const lock = `${target.dataset.lockAt}: ${action} ${share}${hands ? ` with ${hands}` : ""}`;
  write("locks", `${document.getElementById("locks").value}\n${lock}`.trim());
  document.getElementById("answer").scrollIntoView({ behavior: "smooth" });
});

const file = document.getElementById("file");
document.getElementById("open").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  const message = document.getElementById("file-error");
  message.textContent = "Opening…";
  try {
    location.assign((await api("POST", "/solver/open", file.files[0], "")).address);
  } catch (problem) {
    message.textContent = `${problem.field}: ${problem.reason}`;
  }
  file.value = "";
});
