// Draws a board, and reports clicks, drags and keys as cells.

import { html, show, svg } from "./dom.js";
import { cellName, endsOf, placeOf } from "./notation.js";

/** @typedef {{outcome: string, text: string, spoken: string}} Label */
/** @typedef {{marks?: (string | false)[], label?: Label | null}} Decoration */
/**
 * @typedef {object} Handlers
 * @property {(cell: string) => void} choose A click, or Enter.
 * @property {(cell: string | null) => void} [point] The pointer or the focus is on a cell, or has left.
 * @property {(from: string) => void} [lift] A drag has begun.
 * @property {(from: string, to: string | null) => void} [land] It has ended, perhaps off the board.
 */

/** @type {Record<string, string | undefined>} */
const STONES = { b: "black", r: "red" };
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DRAG_PIXELS = 6;

export class Board {
  /** @type {HTMLButtonElement[][]} */
  #cells = [];
  #grid = html("div", { class: "cells", role: "group", "aria-label": "Cells" });
  #handlers;
  #dragged = false;

  /**
   * @param {HTMLElement} home
   * @param {Handlers} handlers
   */
  constructor(home, handlers) {
    this.#handlers = handlers;
    home.append(html("div", { class: "board" }, this.#grid));
  }

  /**
   * The cells stay the same elements from one drawing to the next, so the focus is kept.
   * @param {string[][]} rows
   * @param {(cell: string) => Decoration} decorate
   */
  draw(rows, decorate) {
    if (rows.length !== this.#cells.length) this.#build(rows.length);
    rows.forEach((stones, row) =>
      stones.forEach((letter, column) => {
        const [element, name] = [this.#cells[row][column], cellName(row, column, rows.length)];
        const { marks = [], label } = decorate(name);
        const colour = STONES[letter];
        const notes = [
          marks.includes("last") && "last move",
          marks.includes("winning") && "part of the win",
        ];
        const spoken = [name, colour ? `${colour} stone` : "empty", ...notes, label?.spoken];
        element.className = ["cell", ...marks].filter(Boolean).join(" ");
        element.ariaLabel = spoken.filter(Boolean).join(", ");
        element.ariaPressed = marks.includes("movable") ? String(marks.includes("selected")) : null;
        const kept = colour ? element.querySelector(`.stone.${colour}`) : null;
        [...element.children].filter((child) => child !== kept).forEach((child) => child.remove());
        if (colour && !kept) element.append(html("span", { class: `stone ${colour}` }));
        if (label) element.append(html("span", { class: `label ${label.outcome}` }, label.text));
      }),
    );
  }

  /**
   * Slides the stone that has just been drawn at the end of a move in from its start.
   * @param {string} move
   */
  animate(move) {
    const { from, to } = endsOf(move);
    const [start, end] = [from ?? to, to].map((cell) => placeOf(cell, this.#cells.length));
    const stone = this.#cells[end.row][end.column].querySelector("span");
    stone?.style.setProperty("--files", String(start.column - end.column));
    stone?.style.setProperty("--ranks", String(start.row - end.row));
    stone?.classList.add("arriving");
  }

  /** @param {number} size */
  #build(size) {
    const range = [...Array(size).keys()];
    this.#cells = range.map((row) => range.map((column) => this.#cell(row, column, size)));
    this.#cells[size >> 1][size >> 1].tabIndex = 0;
    this.#grid.style.setProperty("--size", String(size));
    show(this.#grid, lattice(size), ...this.#cells.flat());
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {number} size
   */
  #cell(row, column, size) {
    const name = cellName(row, column, size);
    const element = html("button", { type: "button", tabindex: -1, "data-cell": name });
    const { choose, point } = this.#handlers;
    element.addEventListener("click", (event) => {
      // The click that ends a drag is not a second choice. One from the keyboard has no detail.
      if (!this.#dragged || event.detail === 0) choose(name);
    });
    element.addEventListener("pointerdown", (event) => this.#watchDrag(event, element, name));
    element.addEventListener(
      "pointerenter",
      (event) => event.pointerType === "mouse" && point?.(name),
    );
    element.addEventListener("pointerleave", () => point?.(null));
    element.addEventListener("focus", () => {
      this.#cells.flat().forEach((cell) => (cell.tabIndex = cell === element ? 0 : -1));
    });
    element.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = this.#cells[row + step[0]]?.[column + step[1]];
      next?.focus();
      point?.(next?.dataset.cell ?? name);
    });
    return element;
  }

  /**
   * @param {PointerEvent} start
   * @param {HTMLElement} element
   * @param {string} name
   */
  #watchDrag(start, element, name) {
    this.#dragged = false;
    const stone = element.querySelector("span");
    if (!stone || start.button !== 0 || !element.classList.contains("movable")) return;
    const drag = new AbortController();
    const follow = (/** @type {PointerEvent} */ event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!this.#dragged && Math.hypot(x, y) < DRAG_PIXELS) return;
      if (!this.#dragged) this.#handlers.lift?.(name);
      this.#dragged = true;
      stone.classList.add("dragged");
      stone.style.translate = `${x}px ${y}px`;
    };
    const end = (/** @type {PointerEvent} */ event) => {
      drag.abort();
      stone.classList.remove("dragged");
      stone.style.translate = "";
      const under =
        event.type === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null;
      if (this.#dragged)
        this.#handlers.land?.(
          name,
          under?.closest("[data-cell]")?.getAttribute("data-cell") ?? null,
        );
    };
    addEventListener("pointermove", follow, { signal: drag.signal });
    addEventListener("pointerup", end, { signal: drag.signal });
    addEventListener("pointercancel", end, { signal: drag.signal });
  }
}

/**
 * The engraved lines between the cells, and the coordinates.
 * @param {number} size
 */
function lattice(size) {
  const drawing = svg("svg", {
    class: "lattice",
    viewBox: `-0.5 -0.5 ${size} ${size}`,
    "aria-hidden": "true",
  });
  const last = size - 1;
  const margin = 0.5 + size * 0.022;
  for (let at = 0; at < size; at++) {
    const lines = [
      [at, 0, at, last],
      [0, at, last, at],
      [at, 0, 0, at],
      [at, 0, last, last - at],
      ...(at > 0 ? [[0, at, last - at, last]] : []),
      ...(at > 0 ? [[last, at, at, last]] : []),
    ];
    drawing.append(
      ...lines.map(([x1, y1, x2, y2]) => svg("line", { x1, y1, x2, y2 })),
      svg("text", { x: at, y: last + margin }, cellName(0, at, size)[0]),
      svg("text", { x: -margin, y: at }, String(size - at)),
    );
  }
  return drawing;
}
