// Answers while the player types. Each change asks the server for the same page at the new address and
// swaps in the parts marked data-live, so no formula and no wording is repeated here.
//
//   form[data-live-form]  the fields that make up the address
//   [data-live]           replaced by its twin in the reply; [data-result] ones are dimmed on bad input
//   [data-keep]           survives a swap and takes over its twin's attributes (charts)
//   [data-writes=name]    a button or slider that fills in another field
//   [data-either]         alternative groups of fields: the "typed" one is sent, a "derived" one follows
//   [data-copy]           a button that copies its text
//   [data-follows]        takes its value from the reply

const form = document.querySelector("[data-live-form]");
// Whatever takes an answer out of the page.
const EXPORTS = "[data-result] :is(a[href], [data-copy], [data-picture])";
const BUSY = "[aria-busy], :has([aria-busy])";
const RETRY = 1500; // Milliseconds between tries, while the server is gone.
let pending = null;
let retry;

/** The form as a query string, without empty optional fields. */
export function query() {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    const field = form.querySelector(`[name="${name}"]`);
    const group = field.closest("[data-either]");
    if (group ? group.dataset.either === "typed" : value !== "" || field.required) fields.append(name, value);
  }
  // An empty address asks for the worked example, which a cleared form must not show.
  const first = form.querySelector("input[name]:not([type])");
  if (first && !String(fields)) fields.append(first.name, "");
  return fields;
}

/** Fill in a field as if the player had typed it. */
export function write(name, value) {
  const field = form.elements[name];
  field.closest?.("details")?.setAttribute("open", "");
  field.value = value;
  (field instanceof RadioNodeList ? field[0] : field).dispatchEvent(new Event("input", { bubbles: true }));
}

/** Call the API. Resolves to its reply, or rejects with the { field, reason, message } of a refusal. */
export async function api(method, path, body, base = "/api/v1") {
  const file = body instanceof Blob;
  const headers = file ? {} : { "Content-Type": "application/json" };
  const reply = await fetch(base + path, { method, headers, body: file ? body : JSON.stringify(body) }).catch(() => null);
  document.getElementById("offline").hidden = reply !== null;
  const result = reply?.status === 204 ? null : await reply?.json().catch(() => null);
  if (!reply?.ok) throw result ?? { message: "Overfold did not answer." };
  return result;
}

export async function refresh() {
  pending?.abort();
  clearTimeout(retry);
  const request = (pending = new AbortController());
  const address = `${location.pathname}?${query()}`;
  form.setAttribute("aria-busy", "true");
  let reply, text;
  try {
    reply = await fetch(address, { signal: request.signal });
    text = await reply.text();
  } catch {
    // Either a later request took over, or the server is gone; the checks below tell which.
  }
  if (request !== pending) return;
  if (reply?.redirected) return location.replace(reply.url); // As when a run starts: the form no longer names the page.
  form.removeAttribute("aria-busy");
  if (text === undefined) retry = setTimeout(refresh, RETRY);
  const answered = text !== undefined && (reply.ok || reply.status === 422);
  document.getElementById("offline").hidden = text !== undefined;
  const fault = document.getElementById("fault");
  fault.hidden = answered || text === undefined;
  if (!fault.hidden) fault.textContent = await new Response(text).json().then((problem) => problem.message, () => reply.statusText);
  if (answered) show(new DOMParser().parseFromString(text, "text/html"), reply.ok);
  const stale = form.classList.toggle("stale", !(answered && reply.ok));
  for (const control of document.querySelectorAll(EXPORTS)) control.inert = stale;
  const marked = form.querySelector("[data-error-of]:not(:empty)");
  document.getElementById("stale").hidden = !(stale && answered && marked && form.querySelector("[data-result]"));
  remember(address);
}

/** Resolves when no answer is on its way. */
export async function settled() {
  while (form.matches(BUSY)) await new Promise((resolve) => setTimeout(resolve, 30));
}

function show(page, valid) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll(valid ? "[data-live]" : "[data-live]:not([data-result])")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || part.isEqualNode(fresh)) continue;
    const kept = [...part.querySelectorAll("[data-keep]")];
    part.replaceChildren(...fresh.childNodes);
    if (part.matches("select")) part.selectedIndex = [...part.options].findLastIndex((each, at) => !at || each.defaultSelected);
    for (const element of kept) {
      const twin = document.getElementById(element.id);
      Object.assign(element.dataset, twin?.dataset);
      twin?.replaceWith(element);
    }
  }
  if (focused.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  for (const message of form.querySelectorAll("[data-error-of]")) {
    document.getElementById(message.dataset.errorOf)?.setAttribute("aria-invalid", message.textContent !== "");
    if (message.textContent) message.closest("details")?.setAttribute("open", "");
  }
  for (const field of valid ? form.querySelectorAll('[data-follows], [data-either="derived"] input') : []) {
    if (field !== focused) field.value = page.getElementById(field.id).value;
  }
  document.dispatchEvent(new CustomEvent("answered", { detail: { page, valid } }));
}

// Browsers limit how often the address may change, and a dragged slider would pass that limit.
let rememberSoon;
function remember(address) {
  clearTimeout(rememberSoon);
  rememberSoon = setTimeout(() => history.replaceState(null, "", address), 120);
}

// An export that is pressed before the answer has come waits for it, and then presses its successor.
document.addEventListener("click", async (event) => {
  const control = event.target.closest(EXPORTS);
  if (!control || !form?.matches(BUSY)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const alike = () => [...document.querySelectorAll(EXPORTS)].filter((each) => each.textContent === control.textContent);
  const alone = alike().length === 1;
  await settled();
  const successor = control.isConnected ? control : alone && alike()[0];
  if (successor && !successor.inert) successor.click();
}, true);

form?.addEventListener("input", ({ target }) => {
  if (target.dataset.writes) return write(target.dataset.writes, target.value + (target.dataset.suffix ?? ""));
  if (!target.name) return;
  const chosen = target.closest("[data-either]");
  for (const group of chosen ? form.querySelectorAll("[data-either]") : []) {
    group.dataset.either = group === chosen ? "typed" : "derived";
  }
  refresh();
});
form?.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-writes]");
  if (button) write(button.dataset.writes, button.value);
});
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button || button.classList.contains("copied")) return;
  await navigator.clipboard.writeText(button.dataset.copy);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1200);
});
form?.addEventListener("submit", (event) => event.preventDefault());
