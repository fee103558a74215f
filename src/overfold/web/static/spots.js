// Each page's spot lasts as long as the browser's tab, so that following a link never costs the player their work.
//
//   form[data-remembered]  a form whose spot a bare link to its page leads back to; so is any form with a range editor
//   its value              the fields that only the player can give. A link without one of them takes the spot
//                          along as `kept`, and the server lays the link over it (web/remembered.py)
//   #earlier               lists the spots that the player had worked on, and that a link or a file replaced

import { element } from "./grid.js";
import { query } from "./live.js";

const MOST_EARLIER = 5;
const form = document.querySelector("[data-remembered], [data-live-form]:has([data-editor])");

let earlier = [];

const spotAt = (path) => JSON.parse(sessionStorage.getItem(`spot ${path}`));

function keep(edited) {
  const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
  const board = form.querySelector("#board")?.value.trim();
  const needs = form.dataset.remembered?.match(/\w+/g) ?? [];
  const spot = { fields: String(query()), name: board ? `${board} at ${time}` : time, edited, needs, earlier };
  sessionStorage.setItem(`spot ${location.pathname}`, JSON.stringify(spot));
}

/** Going back through the history only looks at an old spot: the menu still leads to the latest work. */
function arrive(byHistory) {
  const here = String(query());
  const last = spotAt(location.pathname);
  const worked = [...(last?.edited ? [{ fields: last.fields, name: last.name }] : []), ...(last?.earlier ?? [])];
  earlier = worked.filter(({ fields }) => fields !== here).slice(0, MOST_EARLIER);
  if (!(byHistory && last?.edited)) keep(worked.some(({ fields }) => fields === here));
  if (!form.querySelector("[data-editor]")) return;
  const link = ({ fields, name }) => Object.assign(element("a", "", name), { href: `?${fields}` });
  const list = document.getElementById("earlier");
  list.replaceChildren("Bring back an earlier spot:", ...earlier.map(link));
  list.hidden = !earlier.length;
}

/** Just before a link is followed, in this tab or another. */
function aim({ target }) {
  const link = target.closest?.("a[href^='/']");
  const spot = link && spotAt(link.pathname);
  if (!spot) return;
  const written = (link.dataset.written ??= link.search);
  const given = new URLSearchParams(written);
  if (!written) link.href = `${link.pathname}?${spot.fields}`;
  else if (spot.needs.some((name) => !given.has(name))) link.href = `${link.pathname}${written}&kept=${encodeURIComponent(spot.fields)}`;
}

for (const type of ["pointerdown", "contextmenu", "click"]) document.addEventListener(type, aim, true);
if (form) {
  arrive(performance.getEntriesByType("navigation")[0].type === "back_forward");
  addEventListener("pageshow", ({ persisted }) => persisted && arrive(true));
  form.addEventListener("input", ({ target }) => target.name && keep(true));
}
