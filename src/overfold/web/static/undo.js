// The texts that a field has held, for undo and redo. They last as long as the browser's tab, so the text that a
// link or a file replaced is one step back.

const PAUSE = 1000; // Milliseconds without a key that end a step.
const MOST_STORED = 200_000; // Characters of a field's earlier texts that outlast the page.

export class Steps {
  #before;
  #after = [];
  #typedAt = -Infinity;

  constructor(field) {
    const key = `steps ${location.pathname} ${field.name}`;
    this.#before = JSON.parse(sessionStorage.getItem(key)) ?? [];
    this.text = this.#before.pop() ?? field.value;
    this.record(field.value);
    addEventListener("pagehide", () => {
      let room = MOST_STORED;
      const latest = [...this.#before, this.text].reverse().filter((text) => (room -= text.length + 3) > 0);
      sessionStorage.setItem(key, JSON.stringify(latest.reverse()));
    });
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  get canRedo() {
    return this.#after.length > 0;
  }

  /** Letters that are `typed` in one go make one step. */
  record(text, typed = false) {
    if (text === this.text) return;
    const letter = typed && Math.abs(text.length - this.text.length) === 1;
    if (!letter || performance.now() - this.#typedAt > PAUSE) this.#before.push(this.text);
    this.#typedAt = letter ? performance.now() : -Infinity;
    this.#after = [];
    this.text = text;
  }

  undo() {
    return this.#move(this.#before, this.#after);
  }

  redo() {
    return this.#move(this.#after, this.#before);
  }

  #move(from, to) {
    if (from.length) {
      to.push(this.text);
      this.text = from.pop();
    }
    this.#typedAt = -Infinity;
    return this.text;
  }
}
