// [data-picture] saves the grid of its panel as a PNG, with a title and a key, for a lesson or a post.

const CELL = 64, MARGIN = 24, HEAD = 84;

function draw(grid, title, key) {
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
  let x = MARGIN;
  for (const item of key) {
    box(item.querySelector("i").style.background, x, 68, 16, 16);
    text(item.textContent, 18, "#5c6670", x + 24, 77, "left");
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
  const names = [...document.querySelectorAll("[data-editor]")].map(
    (editor) => editor.querySelector("[data-title]").dataset.title || editor.querySelector("textarea").value.trim(),
  );
  const title = target.dataset.picture + (names.every((name) => name.length <= 22) ? `, ${names.join(" against ")}` : "");
  const canvas = draw(panel.querySelector(".grid"), title, panel.querySelectorAll(".legend span"));
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${title.replace(/\W+/g, "-")}.png` }).click();
});
