// The Players page. Files or folders, picked or dropped, are sent as one batch and imported by a job. The tab
// remembers the batch under way and the last outcome, so a reload loses neither.

import { counted, element } from "../grid.js";
import { follow } from "../jobs.js";
import { api } from "../live.js";

const zone = document.getElementById("drop");
const picker = zone.querySelector("[type=file]");
const panel = zone.querySelector("[data-job]");
const outcome = document.getElementById("imported");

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
  const hero = encodeURIComponent(document.getElementById("owner").value);
  const warn = (event) => event.preventDefault(); // A reloaded page no longer has the files.
  delete sessionStorage.imported;
  outcome.replaceChildren();
  await watch(async () => {
    sessionStorage.batch = batch;
    addEventListener("beforeunload", warn);
    try {
      for (const [index, file] of files.entries()) {
        panel.querySelector("[role=status]").textContent = `Reading file ${index + 1} of ${files.length}`;
        await api("PUT", `/imports/${batch}?name=${encodeURIComponent(file.name)}`, file);
      }
      return await api("POST", `/imports/${batch}?hero=${hero}&encoding=${document.getElementById("encoding").value}`, {});
    } finally {
      removeEventListener("beforeunload", warn);
    }
  });
  picker.value = ""; // So that the same files can be chosen again.
}

async function watch(start) {
  const job = await follow(panel, start, false);
  if (!job) return; // It failed, or the page is going away; the next load finds out which.
  delete sessionStorage.batch;
  if (!job.result) return;
  sessionStorage.imported = JSON.stringify({ ...job.result, count: job.result.skipped.length, skipped: job.result.skipped.slice(0, 200) });
  location.assign("/players"); // The lists of sites, stakes and players have changed too.
}

async function resume() {
  const job = await api("GET", `/players/imports/${sessionStorage.batch}`, undefined, "").catch(() => null);
  if (!job || job.state === "failed") delete sessionStorage.batch;
  if (job) await watch(() => job);
  else outcome.replaceChildren(element("p", "note", "The last import was cut short. Choose the same files again; no hand is counted twice."));
}

/** One of the buttons, a typed name or a hero says whose play is shown. This runs before the form asks again. */
function keepOneSubject({ target } = {}) {
  const { who, player, hero } = zone.closest("form")?.elements ?? {};
  if (!who) return;
  if (target?.name === "who" && player) player.value = "";
  if (player?.value.trim()) for (const button of who) button.checked = false;
  else if (![...who].some((button) => button.checked)) who[0].checked = true;
  if (!hero) return;
  hero.closest(".field").hidden = who.value !== "hero";
  hero.disabled = !["hero", "pool"].includes(who.value); // The pool's page passes its hero on to the others.
}

function showOutcome({ imported, duplicates, count, skipped, finished, notes = [] }) {
  const words = `Last import: ${counted(imported, "hand")} imported, ${duplicates.toLocaleString()} already here, ${count.toLocaleString()} skipped.`;
  const lines = skipped.map(({ file, hand, reason }) => element("li", "", `${file}${hand ? `, hand ${hand}` : ""}: ${reason}`));
  outcome.replaceChildren(
    element("p", "note", words, finished ? "" : " Import the same files again to finish."),
    ...notes.map((text) => element("p", "note", text)),
    count ? element("details", "hint", element("summary", "", count === 1 ? "Why it was skipped" : "Why they were skipped"), element("ul", "reasons tall", ...lines)) : "",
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

document.addEventListener("input", keepOneSubject, { capture: true });

// What the player has opened stays open when the answer is replaced. A chart that was drawn while hidden takes its size.
const opened = new Set();
document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".more") || !target.isConnected) return;
  opened[target.open ? "add" : "delete"](target.id);
  if (target.open) dispatchEvent(new Event("resize"));
}, { capture: true });
document.addEventListener("answered", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
});

keepOneSubject();
if (sessionStorage.batch) resume();
else if (sessionStorage.imported) showOutcome(JSON.parse(sessionStorage.imported));
