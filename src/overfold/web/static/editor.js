// Range editors and the card picker, each kept in step with its text field. The server reads and writes the text.

import { cards, counted, element } from "./grid.js";
import { api, refresh, settled, write } from "./live.js";
import { Painter } from "./painter.js";
import { Steps } from "./undo.js";

let lastUsed = null; // The actions of the editor or the card picker that the undo keys go to.

function takeUndoKeys(part, actions) {
  for (const type of ["focusin", "pointerdown", "change"]) part.addEventListener(type, () => (lastUsed = actions));
}

/** Weights by combo, as range text. */
const listed = (weights) => Object.entries(weights).filter(([, weight]) => weight).map((pair) => pair.join(":")).join();

function setUpEditor(editor) {
  const field = editor.querySelector("textarea");
  const slider = editor.querySelector("[data-brush]");
  const picker = editor.querySelector("[type=file]");
  const menu = editor.querySelector("select");
  const button = (action) => editor.querySelector(`[data-do=${action}]`);
  const state = () => editor.querySelector("[data-weights]").dataset;
  const steps = new Steps(field);
  let read = {}; // The weights of the text, as last known.
  let unread = false; // Whether the text has changed since.
  let dabs = {}; // What is painted and not in the text yet.
  let changes = 0; // Counts strokes and typing, so that only the latest is written back.
  const nameKey = `name ${location.pathname} ${field.name}`;
  let named = sessionStorage.getItem(nameKey) ?? ""; // The name last typed, loaded or saved under.

  const painter = new Painter(editor.querySelector(".grid"), {
    brush({ combos }) {
      const suits = [...editor.querySelectorAll(".suit[aria-pressed=true]")].map((button) => button.value);
      const wanted = (combo) => [combo[1], combo[3]][suits.length > 1 ? "every" : "some"]((suit) => suits.includes(suit));
      return { combos: suits.length ? combos.filter(wanted) : combos, weight: slider.value / 100 };
    },
    fill: ({ combos }) => combos.reduce((sum, combo) => sum + (painter.weights[combo] ?? 0), 0) / combos.length,
    laid: (combo, weight) => (dabs[combo] = weight),
    done: writePaint,
    hover(cell) {
      if (!cell) return;
      const held = cell.combos.filter((combo) => painter.weights[combo]);
      const weights = new Set(cell.combos.map((combo) => painter.weights[combo] ?? 0));
      const shown = (weight) => ` ${+(100 * weight).toFixed(1)}% `;
      const words = weights.size > 1
        ? held.map((combo) => element("span", "", cards(combo), shown(painter.weights[combo])))
        : [held.length ? `all ${counted(held.length, "combo")} at${shown([...weights][0])}` : "not in the range"];
      editor.querySelector(".combos-here").replaceChildren(element("b", "", `${cell.name}: `), ...words);
    },
  });

  /** Paint goes on top of the text as the server reads it, so it waits for that, and never replaces a typo. */
  async function writePaint() {
    if (unread || painter.painting || !Object.keys(dabs).length) return;
    const change = ++changes;
    const weights = { ...read, ...dabs };
    const text = listed(weights);
    editor.ariaBusy = true;
    const compact = text && (await api("GET", `/range?text=${text}`).catch(() => ({ text }))).text;
    if (change !== changes || painter.painting) return;
    write(field.name, compact);
    [read, unread] = [weights, false];
    draw();
  }

  function draw() {
    painter.weights = { ...read, ...dabs };
    painter.draw();
    offerSteps();
  }

  function offerSteps() {
    button("undo").disabled = !steps.canUndo;
    button("redo").disabled = !steps.canRedo;
  }

  function tell(words, refused = false) {
    Object.assign(editor.querySelector(".told"), { textContent: words }).classList.toggle("refused", refused);
  }

  /** Several names may stand for the same hands. The picture takes the one that the player used. */
  function useName(used) {
    sessionStorage.setItem(nameKey, (named = used));
    const names = JSON.parse(state().names);
    editor.dataset.title = names.includes(named) ? named : (names[0] ?? field.value.trim());
  }

  // A saved name means nothing on another computer, and cannot be added to.
  function spellOut() {
    if (unread || editor.ariaBusy || !state().speltOut || document.activeElement === field) return;
    write(field.name, (steps.text = state().speltOut)); // The same range, so no step.
  }

  function follow() {
    const weights = JSON.parse(state().weights);
    painter.grid.inert = !weights;
    [read, unread] = [weights ?? read, false];
    if (!weights) dabs = {};
    if (!weights || editor.querySelector(".error").textContent) button("fold").ariaExpanded = true;
    useName(state().typedName || named);
    steps.record(field.value);
    draw();
    if (!editor.ariaBusy) writePaint();
    spellOut();
  }

  field.addEventListener("input", (event) => {
    steps.record(field.value, event.isTrusted);
    [dabs, unread, editor.ariaBusy] = [{}, true, null];
    changes++;
    tell("");
    offerSteps();
  });
  field.addEventListener("blur", spellOut);

  const showBrush = () => (slider.nextElementSibling.value = `${slider.value}%`);
  slider.addEventListener("input", showBrush);
  addEventListener("pageshow", showBrush);

  menu.addEventListener("change", () => {
    const { value, text } = menu.selectedOptions[0];
    menu.selectedIndex = 0;
    if (!value) return;
    named = text;
    write(field.name, value);
  });
  // On a closed menu these keys would choose, and so load, without showing what.
  menu.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !/^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key)) return;
    event.preventDefault();
    menu.showPicker?.();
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
    fold: () => (button("fold").ariaExpanded = button("fold").ariaExpanded !== "true"),
    async undo() {
      await painted();
      if (steps.canUndo) write(field.name, steps.undo());
    },
    async redo() {
      await painted();
      if (steps.canRedo) write(field.name, steps.redo());
    },
    async save() {
      const name = prompt("Save this range as:", named)?.trim();
      if (!name) return;
      await settled();
      if (unread) await refresh().then(settled); // The server was gone, and paint may be waiting for it.
      if (unread) throw { message: "Not saved: Overfold did not answer." };
      const text = field.value.trim() || listed(painter.weights); // On Review, an empty editor shows the assumed range.
      const send = (replace) => api("POST", "/ranges", { name, text, replace }).then(() => true);
      const saved = await send(false).catch((problem) => {
        if (problem.field !== "replace") throw problem;
        return confirm(`Replace the range saved as “${name}”?`) && send(true);
      });
      if (!saved) return;
      named = name;
      await refresh();
      tell(`Saved as “${name}”.`);
    },
    async delete() {
      await settled();
      const names = JSON.parse(state().savedAs);
      const name = names.includes(named) ? named : names[0];
      if (!name || !confirm(`Delete the saved range “${name}”?`)) return;
      await api("DELETE", `/ranges?name=${encodeURIComponent(name)}`);
      await refresh();
      tell(`Deleted “${name}”. Its hands are still here.`);
    },
  };
  /** A stroke is a step once it is in the text. */
  const painted = () => Object.keys(dabs).length && settled();
  editor.addEventListener("click", async ({ target }) => {
    if (target.matches(".suit")) target.ariaPressed = target.ariaPressed !== "true";
    try {
      await actions[target.dataset.do]?.();
    } catch (problem) {
      tell(problem.message, true);
    }
  });

  takeUndoKeys(editor, actions);
  document.addEventListener("answered", follow);
  follow();
}

// After a change to anything else, the keys must not undo a stroke that the player is no longer looking at.
document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-editor], .board-field")) lastUsed = null;
});
document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  const otherField = event.target.matches("input:not([type]), textarea") && !event.target.closest("[data-editor]");
  if (!lastUsed || otherField || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  lastUsed[key === "y" || event.shiftKey ? "redo" : "undo"]();
});

function setUpPicker(picker) {
  const buttons = [...picker.querySelectorAll("button")];
  const field = document.getElementById("board");
  const steps = new Steps(field);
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
  field.addEventListener("input", (event) => steps.record(field.value, event.isTrusted));
  takeUndoKeys(picker.closest(".board-field"), {
    undo: () => steps.canUndo && write("board", steps.undo()),
    redo: () => steps.canRedo && write("board", steps.redo()),
  });
  document.addEventListener("answered", follow);
  follow();
}

document.querySelectorAll("[data-editor]").forEach(setUpEditor);
document.querySelectorAll(".picker").forEach(setUpPicker);
