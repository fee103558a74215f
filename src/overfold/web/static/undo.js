// The texts that a field has held, for undo and redo.

const PAUSE = 1000; // Milliseconds without a key that end a step.

export class Steps {
  #before = [];
  #after = [];
  #typedAt = -Infinity;

  constructor(text) {
    this.text = text;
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
