// Starts, follows and cancels the job of a [data-job] panel, and refreshes the page when it ends.

import { api, query, refresh } from "./live.js";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function show(panel, { share_done, text }, busy) {
  const bar = panel.querySelector("progress");
  panel.querySelector("[data-go]").hidden = busy;
  panel.querySelector("[data-cancel]").hidden = bar.hidden = !busy;
  if (!busy) panel.querySelector("[data-cancel]").disabled = false;
  panel.querySelector("[role=status]").textContent = text;
  if (share_done) bar.value = share_done;
}

export async function follow(panel, start, thenRefresh = true) {
  panel.followed = true;
  try {
    let job = await start();
    panel.dataset.job = job.id;
    while (job.state === "waiting" || job.state === "running") {
      if (!panel.isConnected) return; // The page moved on; it will pick the job up again if it comes back.
      show(panel, job, true);
      await pause(200);
      job = await api("GET", `/jobs/${job.id}`);
    }
    if (job.state === "failed") throw { message: job.text };
    show(panel, { text: "" }, false);
    if (thenRefresh) await refresh();
    return job;
  } catch (problem) {
    show(panel, { text: problem.message }, false);
  }
}

document.addEventListener("click", ({ target }) => {
  const panel = target.closest("[data-job]");
  if (target.matches("[data-cancel]")) {
    target.disabled = true;
    panel.querySelector("[role=status]").textContent = "Stopping";
    api("DELETE", `/jobs/${panel.dataset.job}`).catch(() => (target.disabled = false));
  }
  if (target.matches("[data-go]") && panel.dataset.start) {
    follow(panel, () => api("POST", `${panel.dataset.start}?${query()}`, {}, ""));
  }
});

function resume() {
  for (const panel of document.querySelectorAll("[data-job]")) {
    if (panel.dataset.job && !panel.followed) follow(panel, () => api("GET", `/jobs/${panel.dataset.job}`));
  }
}
document.addEventListener("answered", resume);
resume();
