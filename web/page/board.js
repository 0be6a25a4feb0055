// Draws a board, and reports clicks, drags and keys as cells.

import { html, show, svg } from "./dom.js";
import { cellName, endsOf, placeOf, rowsOf, stonesIn } from "./notation.js";

/** @import {RuleFields} from "./replies.js" */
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
   * @param {RuleFields} rules
   * @param {string} position
   * @param {(cell: string) => Decoration} decorate
   */
  draw({ movement, no_centre }, position, decorate) {
    const rows = rowsOf(position);
    if (rows.length !== this.#cells.length) this.#build(rows.length);
    this.#grid.dataset.movement = movement ?? "slide";
    const middle = rows.length >> 1;
    const barred = no_centre && stonesIn(position) === 0 ? this.#cells[middle][middle] : null;
    rows.forEach((stones, row) =>
      stones.forEach((letter, column) => {
        const [element, name] = [this.#cells[row][column], cellName(row, column, rows.length)];
        const { marks = [], label } = decorate(name);
        const colour = STONES[letter];
        const notes = [
          element === barred && "barred to the first stone",
          marks.includes("last") && "last move",
          marks.includes("winning") && "part of the win",
        ];
        const spoken = [name, colour ? `${colour} stone` : "empty", ...notes, label?.spoken];
        element.className = ["cell", element === barred && "barred", ...marks]
          .filter(Boolean)
          .join(" ");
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
    show(this.#grid, lattice(size), ...coordinates(size), ...this.#cells.flat());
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
 * The engraved lines between the cells. The style sheet hides those that stones do not move along.
 * @param {number} size
 */
function lattice(size) {
  const last = size - 1;
  const path = (/** @type {string} */ kind, /** @type {(at: number) => string} */ lines) =>
    svg("path", { class: kind, d: [...Array(size).keys()].map(lines).join("") });
  return svg(
    "svg",
    { class: "lattice", viewBox: `-0.5 -0.5 ${size} ${size}`, "aria-hidden": "true" },
    path("straight", (at) => `M${at} 0V${last}M0 ${at}H${last}`),
    path(
      "diagonal",
      (at) =>
        `M0 ${at}L${at} 0L${last} ${last - at}M0 ${at}L${last - at} ${last}M${last} ${at}L${at} ${last}`,
    ),
  );
}

/** @param {number} size */
function coordinates(size) {
  const names = [...Array(size).keys()].map((at) => cellName(at, at, size));
  return ["files", "ranks"].map((kind, part) =>
    html(
      "div",
      { class: kind, "aria-hidden": "true" },
      ...names.map((name) => html("span", {}, name[part])),
    ),
  );
}
