// A grid that is painted by dragging. It holds a weight for each combo and knows nothing of range text.

import { element } from "./grid.js";

const RANKS = [..."AKQJT98765432"];
const SUITS = [..."shdc"];
const SLIP = 12; // Pixels that a tapping finger may move.

/** The cells along the rows, each with the names of its combos. */
export const CELLS = RANKS.flatMap((down, row) =>
  RANKS.map((across, column) => {
    const [high, low] = row < column ? [down, across] : [across, down];
    const fits = (first, second) => (row === column ? first < second : (first === second) === row < column);
    const combos = SUITS.flatMap((a, first) => SUITS.filter((_, second) => fits(first, second)).map((b) => high + a + low + b));
    return { name: high + low + (row === column ? "" : row < column ? "s" : "o"), combos };
  }),
);

export class Painter {
  weights = {};
  #stroke = null; // The weight that the present drag lays down.
  #last = null;
  #touch = null; // Where a finger came down, until it shows whether it taps, paints or scrolls.

  /**
   * `brush(cell)` gives the combos to paint there and their weight, `fill(cell)` how full to draw it,
   * `laid(combo, weight)` hears of each dab, and `done()` is called when a stroke ends.
   */
  constructor(grid, { brush, fill, laid, done, hover, pressed = (cell) => fill(cell) > 0 }) {
    Object.assign(this, { grid, brush, fill, laid, pressed });
    const button = ({ name }, index) =>
      Object.assign(element("button", "", element("span", "", element("i", "")), element("b", "", name)), {
        type: "button", value: name, tabIndex: index ? -1 : 0,
      });
    grid.replaceChildren(...CELLS.map(button));

    const begin = (event) => {
      grid.setPointerCapture(event.pointerId);
      [this.#last, this.#touch] = [event, null];
      this.#paint(this.#cellAt(event.clientX, event.clientY));
    };
    grid.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      this.#touch = event;
      if (event.pointerType === "mouse") begin(event);
    });
    grid.addEventListener("pointercancel", () => (this.#touch = null));
    grid.addEventListener("pointermove", (event) => {
      if (!event.isPrimary) return;
      // The browser takes an upward or downward drag for a scroll, so only a sideways one paints.
      const moved = (axis) => Math.abs(event[axis] - this.#touch[axis]);
      if (this.#touch && event.buttons && moved("clientX") > Math.max(SLIP, moved("clientY"))) begin(this.#touch);
      hover?.(this.#cellAt(event.clientX, event.clientY));
      if (!this.#last) return;
      // A fast drag skips cells, so walk the line from the last point.
      const [dx, dy] = [event.clientX - this.#last.clientX, event.clientY - this.#last.clientY];
      const steps = Math.ceil(Math.hypot(dx, dy));
      const along = (_, step) => [this.#last.clientX + (dx * (step + 1)) / steps, this.#last.clientY + (dy * (step + 1)) / steps];
      const crossed = Array.from({ length: steps }, along).map(([x, y]) => this.#cellAt(x, y, { corners: false }));
      for (const cell of new Set(crossed)) this.#paint(cell);
      this.#last = event;
    });
    const finish = (cell) => {
      this.#stroke = this.#last = null;
      done();
      hover?.(cell);
    };
    grid.addEventListener("lostpointercapture", (event) => {
      if (event.target === grid && this.painting) finish(this.#cellAt(event.clientX, event.clientY));
    });
    grid.addEventListener("click", (event) => {
      const cell = CELLS.find(({ name }) => name === event.target.closest("button")?.value);
      const tapped = this.#touch;
      this.#touch = null;
      if (!cell || (event.detail && !tapped)) return; // Only the keyboard's clicks have no detail.
      this.#paint(cell);
      finish(cell);
    });
  }

  get painting() {
    return this.#last !== null;
  }

  draw() {
    CELLS.forEach((cell, index) => {
      const fill = this.fill(cell);
      const button = this.grid.children[index];
      button.firstChild.style.height = `${fill > 0 ? Math.max(6, 100 * fill) : 0}%`;
      button.ariaPressed = this.pressed(cell);
    });
  }

  /** Without its corners a cell is a diamond, which a drag along a row crosses and one along the next diagonal misses. */
  #cellAt(x, y, { corners = true } = {}) {
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const [across, down] = [(13 * (x - left)) / width, (13 * (y - top)) / height];
    const [column, row] = [Math.floor(across), Math.floor(down)];
    if (!corners && Math.abs(across - column - 0.5) + Math.abs(down - row - 0.5) > 0.5) return undefined;
    return column >= 0 && column < 13 ? CELLS[13 * row + column] : undefined;
  }

  /** A stroke that starts on what it would paint erases instead. */
  #paint(cell) {
    const { combos, weight } = cell ? this.brush(cell) : { combos: [] };
    if (!combos.length) return;
    this.#stroke ??= combos.every((combo) => this.weights[combo] === weight) ? 0 : weight;
    for (const combo of combos) {
      this.weights[combo] = this.#stroke;
      this.laid?.(combo, this.#stroke);
    }
    this.draw();
  }
}
