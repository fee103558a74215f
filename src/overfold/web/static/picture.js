// [data-picture] saves the grid of its panel as a PNG, with a title and a key, for a lesson or a post.

const CELL = 64, MARGIN = 24, LINE = 26, HEAD = 84 + 2 * LINE;
const LONGEST_NAME = 60; // Only a range without a name, which is shown as its text, can be longer.

const shortened = (text) => ([...text].length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : text);

function draw(grid, title, ranges, key) {
  const side = 13 * CELL + 2 * MARGIN;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side + HEAD });
  const pen = canvas.getContext("2d");
  const box = (colour, ...place) => {
    pen.fillStyle = colour;
    pen.fillRect(...place);
  };
  const text = (words, size, colour, x, y, align) => {
    Object.assign(pen, { font: `600 ${size}px Inter, system-ui, sans-serif`, fillStyle: colour, textAlign: align, textBaseline: "middle" });
    pen.fillText(words, x, y, side - 2 * MARGIN);
  };
  box("#fff", 0, 0, canvas.width, canvas.height);
  text(title, 26, "#1a2026", MARGIN, 38, "left");
  ranges.forEach((words, index) => text(words, 18, "#1a2026", MARGIN, 74 + LINE * index, "left"));
  let x = MARGIN;
  for (const item of key) {
    box(item.querySelector("i").style.background, x, HEAD - 16, 16, 16);
    text(item.textContent, 18, "#5c6670", x + 24, HEAD - 7, "left");
    x += 52 + pen.measureText(item.textContent).width;
  }
  [...grid.children].forEach((cell, index) => {
    let left = MARGIN + CELL * (index % 13);
    const top = MARGIN + HEAD + CELL * Math.floor(index / 13), inner = CELL - 2;
    box("#eef0ee", left, top, inner, inner);
    const height = (inner * parseFloat(cell.querySelector("span")?.style.height ?? 0)) / 100;
    const centre = left + inner / 2;
    for (const { style } of cell.querySelectorAll("i")) {
      box(style.background, left, top + inner - height, (inner * style.flexGrow) / 100, height);
      left += (inner * style.flexGrow) / 100;
    }
    text(cell.value, 19, height ? "#11161b" : "#9aa5b0", centre, top + inner / 2, "center");
  });
  return canvas;
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-picture]")) return;
  const panel = target.closest(".panel");
  const editors = [...document.querySelectorAll("[data-editor]")];
  const names = editors.map(({ dataset }) => shortened(dataset.title.replace(/\s+/g, " ")));
  const ranges = editors.map((editor, index) => `${editor.querySelector("h2").textContent}: ${names[index]}`);
  const canvas = draw(panel.querySelector(".grid"), target.dataset.picture, ranges, panel.querySelectorAll(".legend span"));
  const file = `${target.dataset.picture} ${names.join(" against ")}`.match(/[\p{L}\p{N}]+/gu).join("-");
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${file}.png` }).click();
});
