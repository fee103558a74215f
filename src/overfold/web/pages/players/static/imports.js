// Removing an import. It is a job, after which the page is loaded again.

import { counted } from "../grid.js";
import { follow } from "../jobs.js";
import { api } from "../live.js";

async function remove(row) {
  if (!confirm(row.dataset.question)) return;
  const start = () => api("DELETE", `/imports?number=${row.dataset.number}`);
  const job = await follow(row.querySelector("[data-job]"), start, false);
  if (!job?.result) return;
  const { removed, kept, finished } = job.result;
  const rest = finished ? "" : " Remove it again to finish.";
  sessionStorage.removed = `${counted(removed, "hand")} removed, ${kept.toLocaleString()} kept for another import.${rest}`;
  delete sessionStorage.imported;
  location.reload();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-go]")) remove(target.closest("li"));
});

if (sessionStorage.removed) {
  Object.assign(document.getElementById("removed"), { textContent: sessionStorage.removed, hidden: false });
  delete sessionStorage.removed;
}
