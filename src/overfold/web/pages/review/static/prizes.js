// Sends the answer about a tournament's prizes, and shows the hand again.

import { api, query, refresh } from "../live.js";

async function send(answer) {
  const which = new URLSearchParams([...query()].filter(([name]) => ["text", "hand", "site", "player"].includes(name)));
  const given = { prizes: document.getElementById("prizes")?.value, whole_field: answer === "yes" };
  try {
    if (answer === "remove") await api("DELETE", `/prizes?${which}`);
    else await api("PUT", "/prizes", { ...Object.fromEntries(which), ...given });
    await refresh();
  } catch (problem) {
    document.getElementById("prizes-error").textContent = problem.message;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-prizes] [data-answer]")) send(target.dataset.answer);
});
document.addEventListener("keydown", ({ target, key }) => {
  if (target.id === "prizes" && key === "Enter") send("yes");
});
