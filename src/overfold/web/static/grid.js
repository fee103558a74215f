// What all 13 by 13 grids share: moving by arrow keys, and showing the combos of a result's cell.

const PIPS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function cards(text) {
  const card = ([rank, suit]) => element("span", `card ${suit}`, rank, element("i", "", PIPS[suit]));
  return element("span", "cards", ...text.match(/../g).map(card));
}

let chosen = null;

function inspect(view, name) {
  view.details ??= JSON.parse(view.dataset.details);
  const { columns, rows, opening } = view.details;
  name ??= rows[chosen] && !view.closest(".train") ? chosen : opening;
  for (const cell of view.querySelectorAll(".grid button")) {
    cell.classList.toggle("chosen", cell.value === name);
    cell.tabIndex = cell.value === name ? 0 : -1;
  }
  const cell = (text) => {
    const [first, ...below] = text.split("\n");
    return element("td", "", first, ...below.map((more) => element("small", "hint", more)));
  };
  const line = ([combo, hand, ...values]) =>
    element("tr", "", element("th", "", cards(combo), element("span", "hint", hand)), ...values.map(cell));
  const head = element("tr", "", ...[name, ...columns].map((text) => element("th", "", text)));
  view.querySelector(".inspector").replaceChildren(
    rows[name]
      ? element("table", "", element("thead", "", head), element("tbody", "", ...rows[name].map(line)))
      : element("p", "hint", `${name} is not in the range here.`),
  );
}

for (const type of ["pointerover", "focusin", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const cell = target.closest?.(".inspected .grid button");
    if (cell) inspect(cell.closest(".inspected"), (chosen = cell.value));
  });
}

document.addEventListener("keydown", (event) => {
  const cell = event.target.closest?.(".grid > button, .picker button");
  if (!cell || !(event.key in STEPS)) return;
  event.preventDefault();
  const cells = [...cell.parentElement.children];
  const next = cells[cells.indexOf(cell) + STEPS[event.key]] ?? cell;
  cell.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});

const start = () => document.querySelectorAll(".inspected").forEach((view) => inspect(view));
document.addEventListener("answered", start);
start();
