// Range editors and the card picker, each kept in step with its text field. The server reads and writes the text.

import { cards, element } from "./grid.js";
import { api, refresh, write } from "./live.js";
import { Painter } from "./painter.js";

function setUpEditor(editor) {
  const field = editor.querySelector("textarea");
  const slider = editor.querySelector("[data-brush]");
  const picker = editor.querySelector("[type=file]");
  let strokes = 0; // Counts strokes and typing, so that only the latest is written back.
  let writing = false;

  const painter = new Painter(editor.querySelector(".grid"), {
    brush({ combos }) {
      const suits = [...editor.querySelectorAll(".suit[aria-pressed=true]")].map((button) => button.value);
      const wanted = (combo) => [combo[1], combo[3]][suits.length > 1 ? "every" : "some"]((suit) => suits.includes(suit));
      return { combos: suits.length ? combos.filter(wanted) : combos, weight: slider.value / 100 };
    },
    fill: ({ combos }) => combos.reduce((sum, combo) => sum + (painter.weights[combo] ?? 0), 0) / combos.length,
    async done() {
      const stroke = ++strokes;
      const listed = Object.entries(painter.weights).filter(([, weight]) => weight).map((pair) => pair.join(":")).join();
      writing = true;
      const compact = listed && (await api("GET", `/range?text=${listed}`).catch(() => ({ text: listed }))).text;
      if (stroke === strokes) write(field.name, compact);
    },
    hover(cell) {
      if (!cell) return;
      const held = cell.combos.filter((combo) => painter.weights[combo]);
      const weights = new Set(cell.combos.map((combo) => painter.weights[combo] ?? 0));
      const shown = (weight) => ` ${+(100 * weight).toFixed(1)}% `;
      const words = weights.size > 1
        ? held.map((combo) => element("span", "", cards(combo), shown(painter.weights[combo])))
        : [held.length ? `all ${held.length} combos at${shown([...weights][0])}` : "not in the range"];
      editor.querySelector(".combos-here").replaceChildren(element("b", "", `${cell.name}: `), ...words);
    },
  });

  function follow() {
    const weights = JSON.parse(editor.querySelector("[data-weights]").dataset.weights);
    if (weights && !writing && !painter.painting) painter.weights = weights;
    painter.draw();
  }
  document.addEventListener("answered", follow);
  follow();

  field.addEventListener("input", () => {
    strokes++;
    writing = false;
  });
  slider.addEventListener("input", () => (slider.nextElementSibling.value = `${slider.value}%`));
  editor.querySelector("select").addEventListener("change", ({ target }) => {
    if (target.value) write(field.name, target.value);
  });
  picker.addEventListener("change", async () => {
    const bytes = new Uint8Array(await picker.files[0].slice(0, 200_000).arrayBuffer());
    const encoding = bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8";
    const text = new TextDecoder(encoding).decode(bytes);
    write(field.name, text.includes("\ufffd") ? new TextDecoder("windows-1252").decode(bytes) : text);
    picker.value = "";
  });

  const actions = {
    open: () => picker.click(),
    clear: () => write(field.name, ""),
    async save() {
      const name = prompt("Save this range as:")?.trim();
      if (!name) return;
      const send = (replace) => api("POST", "/ranges", { name, text: field.value, replace });
      await send(false).catch((problem) => {
        if (problem.field !== "replace") throw problem;
        return confirm(`Replace the range saved as “${name}”?`) && send(true);
      });
      refresh();
    },
    async delete() {
      const name = encodeURIComponent(field.value);
      if (!confirm(`Delete the saved range “${field.value}”?`)) return;
      const { text } = await api("GET", `/range?text=${name}`);
      await api("DELETE", `/ranges?name=${name}`);
      write(field.name, text);
    },
  };
  editor.addEventListener("click", async ({ target }) => {
    if (target.matches(".suit")) target.ariaPressed = target.ariaPressed !== "true";
    try {
      await actions[target.dataset.do]?.();
    } catch (problem) {
      editor.querySelector(".error").textContent = `${problem.field ?? ""} ${problem.reason}`;
    }
  });
}

function setUpPicker(picker) {
  const buttons = [...picker.querySelectorAll("button")];
  let picked;
  const mark = () => buttons.forEach((button) => (button.ariaPressed = picked.includes(button.value)));
  function follow() {
    picked = document.querySelector("[data-picked]").dataset.picked.match(/../g) ?? [];
    mark();
  }
  buttons.forEach((button, index) => {
    button.tabIndex = index ? -1 : 0;
    button.addEventListener("click", () => {
      const card = button.value;
      picked = picked.includes(card) ? picked.filter((other) => other !== card) : [...picked.slice(0, 4), card];
      mark();
      write("board", picked.join(" "));
    });
  });
  document.addEventListener("answered", follow);
  follow();
}

document.querySelectorAll("[data-editor]").forEach(setUpEditor);
document.querySelectorAll(".picker").forEach(setUpPicker);
