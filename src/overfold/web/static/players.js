// Importing on the Players page: files or folders, picked or dropped, are sent as one batch and imported by a job.

import { element } from "./grid.js";
import { follow } from "./jobs.js";
import { api } from "./live.js";

const zone = document.getElementById("drop");
const picker = zone.querySelector("[type=file]");
const panel = zone.querySelector("[data-job]");

async function filesOf(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  for (let entries; (entries = await new Promise((resolve) => reader.readEntries(resolve))).length; ) {
    for (const each of entries) if (!each.name.startsWith(".")) files.push(...(await filesOf(each)));
  }
  return files;
}

async function importFiles(files) {
  if (!files.length) return;
  const batch = crypto.randomUUID();
  const job = await follow(panel, async () => {
    for (const [index, file] of files.entries()) {
      panel.querySelector("[role=status]").textContent = `Reading file ${index + 1} of ${files.length}`;
      await api("PUT", `/imports/${batch}?name=${encodeURIComponent(file.name)}`, file);
    }
    return api("POST", `/imports/${batch}`, {});
  }, false);
  if (!job?.result) return;
  sessionStorage.imported = JSON.stringify({ ...job.result, count: job.result.skipped.length, skipped: job.result.skipped.slice(0, 200) });
  location.assign("/players"); // The lists of sites, stakes and players have changed too.
}

function showOutcome({ imported, duplicates, count, skipped, finished }) {
  const words = `${imported.toLocaleString()} hands imported, ${duplicates.toLocaleString()} already here, ${count.toLocaleString()} skipped.`;
  const lines = skipped.map(({ file, hand, reason }) => element("li", "", `${file}${hand ? `, hand ${hand}` : ""}: ${reason}`));
  document.getElementById("imported").replaceChildren(
    element("p", "note", words, finished ? "" : " Import the same files again to finish."),
    count ? element("details", "hint", element("summary", "", "Why they were skipped"), element("ul", "reasons tall", ...lines)) : "",
  );
}

panel.querySelector("[data-go]").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => importFiles([...picker.files]));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const items = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()).filter(Boolean);
  importFiles((await Promise.all(items.map((item) => (item instanceof File ? item : filesOf(item))))).flat());
});

if (sessionStorage.imported) showOutcome(JSON.parse(sessionStorage.imported));
delete sessionStorage.imported;
