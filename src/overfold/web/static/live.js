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
let pending = null;

/** The form as a query string, without empty optional fields. */
export function query() {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    const field = form.querySelector(`[name="${name}"]`);
    const group = field.closest("[data-either]");
    if (group ? group.dataset.either === "typed" : value !== "" || field.required) fields.append(name, value);
  }
  return fields;
}

/** Fill in a field as if the player had typed it. */
export function write(name, value) {
  const field = form.elements[name];
  field.closest?.("details")?.setAttribute("open", "");
  field.value = value;
  (field instanceof RadioNodeList ? field[0] : field).dispatchEvent(new Event("input", { bubbles: true }));
}

/** Call the API. Resolves to its reply, or rejects with the { field, reason } of a refusal. */
export async function api(method, path, body, base = "/api/v1") {
  const file = body instanceof Blob;
  const headers = file ? {} : { "Content-Type": "application/json" };
  const reply = await fetch(base + path, { method, headers, body: file ? body : JSON.stringify(body) }).catch(() => null);
  document.getElementById("offline").hidden = reply !== null;
  const result = reply?.status === 204 ? null : await reply?.json().catch(() => null);
  if (!reply?.ok) throw result ?? { reason: "Overfold did not answer." };
  return result;
}

export async function refresh() {
  pending?.abort();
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
  form.removeAttribute("aria-busy");
  const answered = text !== undefined && (reply.ok || reply.status === 422);
  document.getElementById("offline").hidden = answered;
  form.classList.toggle("stale", !(answered && reply.ok));
  if (!answered) return;
  show(new DOMParser().parseFromString(text, "text/html"), reply.ok);
  remember(address);
}

function show(page, valid) {
  const focused = document.activeElement;
  for (const part of document.querySelectorAll(valid ? "[data-live]" : "[data-live]:not([data-result])")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || part.isEqualNode(fresh)) continue;
    const kept = [...part.querySelectorAll("[data-keep]")];
    part.replaceChildren(...fresh.childNodes);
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
