// Draws each [data-figure]. Plotly's script is large, so it is fetched only when a chart is on the page,
// and charts are redrawn after the numbers, once the typing pauses.

let plotly;
const drawn = new WeakMap();

function loadPlotly() {
  plotly ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: "/vendor/plotly.js" });
    script.addEventListener("load", () => resolve(window.Plotly));
    document.head.append(script);
  });
  return plotly;
}

async function draw() {
  for (const chart of document.querySelectorAll("[data-figure]")) {
    const Plotly = await loadPlotly();
    if (drawn.get(chart) === chart.dataset.figure) continue;
    drawn.set(chart, chart.dataset.figure);
    const { data, layout } = JSON.parse(chart.dataset.figure);
    const page = getComputedStyle(document.body);
    layout.hoverlabel = { bgcolor: page.backgroundColor, font: { color: page.color } };
    await Plotly.react(chart, data, layout, { displayModeBar: false, responsive: true });
  }
}

// [data-saves] holds a figure that is made to stand alone, and saves it as a picture.
document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-saves]")) return;
  const figure = JSON.parse(target.dataset.saves);
  const { width, height, title } = figure.layout;
  await (await loadPlotly()).downloadImage(figure, { format: "png", width, height, scale: 2, filename: title.text.replace(/\W+/g, "-") });
});

let soon;
document.addEventListener("answered", () => {
  clearTimeout(soon);
  soon = setTimeout(draw, 60);
});
draw();
