// A grid that is painted by dragging. It holds a weight for each combo and knows nothing of range text.

import { element } from "./grid.js";

const RANKS = [..."AKQJT98765432"];
const SUITS = [..."shdc"];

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

  /**
   * `brush(cell)` gives the combos to paint there and their weight, `fill(cell)` how full to draw it,
   * and `done()` is called when a stroke ends.
   */
  constructor(grid, { brush, fill, done, hover, pressed = (cell) => fill(cell) > 0 }) {
    Object.assign(this, { grid, brush, fill, pressed });
    const button = ({ name }, index) =>
      Object.assign(element("button", "", element("span", "", element("i", "")), element("b", "", name)), {
        type: "button", value: name, tabIndex: index ? -1 : 0,
      });
    grid.replaceChildren(...CELLS.map(button));

    grid.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      grid.setPointerCapture(event.pointerId);
      this.#last = event;
      this.#paint(this.#cellAt(event.clientX, event.clientY));
    });
    grid.addEventListener("pointermove", (event) => {
      hover?.(this.#cellAt(event.clientX, event.clientY));
      if (!this.#last) return;
      // A fast drag skips cells, so walk the line from the last point.
      const [dx, dy] = [event.clientX - this.#last.clientX, event.clientY - this.#last.clientY];
      const steps = Math.ceil(Math.hypot(dx, dy) / 6);
      for (let step = 1; step <= steps; step++) {
        this.#paint(this.#cellAt(this.#last.clientX + (dx * step) / steps, this.#last.clientY + (dy * step) / steps));
      }
      this.#last = event;
    });
    const finish = (cell) => {
      this.#stroke = this.#last = null;
      done();
      hover?.(cell);
    };
    grid.addEventListener("lostpointercapture", (event) => finish(this.#cellAt(event.clientX, event.clientY)));
    grid.addEventListener("click", (event) => {
      const cell = CELLS.find(({ name }) => name === event.target.closest("button")?.value);
      if (event.detail || !cell) return; // Only the keyboard's clicks have no detail.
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

  #cellAt(x, y) {
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const [column, row] = [Math.floor((13 * (x - left)) / width), Math.floor((13 * (y - top)) / height)];
    return column >= 0 && column < 13 ? CELLS[13 * row + column] : undefined;
  }

  /** A stroke that starts on what it would paint erases instead. */
  #paint(cell) {
    const { combos, weight } = cell ? this.brush(cell) : { combos: [] };
    if (!combos.length) return;
    this.#stroke ??= combos.every((combo) => this.weights[combo] === weight) ? 0 : weight;
    for (const combo of combos) this.weights[combo] = this.#stroke;
    this.draw();
  }
}
