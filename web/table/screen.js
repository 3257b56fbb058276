// Redraws just those parts of the page whose inputs have changed. State is replaced, never altered, so comparing is cheap.

export class Screen {
  /** @type {{inputs: () => unknown[], draw: () => unknown, drawn?: unknown[]}[]} */
  #parts = [];
  #isDue = false;

  /**
   * Calls `draw` soon, and again whenever one of `inputs` is a different value.
   * @param {() => unknown[]} inputs
   * @param {() => unknown} draw
   * @returns {() => void} Stops watching.
   */
  watch(inputs, draw) {
    const part = { inputs, draw };
    this.#parts.push(part);
    this.changed();
    return () => (this.#parts = this.#parts.filter((other) => other !== part));
  }

  /** Call after changing any state. */
  changed = () => {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => this.#redraw());
  };

  #redraw() {
    this.#isDue = false;
    for (const part of this.#parts) {
      const inputs = part.inputs();
      if (part.drawn?.length === inputs.length && part.drawn.every((input, index) => input === inputs[index])) continue;
      part.drawn = inputs;
      part.draw();
    }
  }
}
