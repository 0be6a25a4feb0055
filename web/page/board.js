// Draws a board, and tells its handlers which cell was clicked, dragged or reached by a key.

import { html, show, svg } from "./dom.js";
import { cellName, endsOf, placeOf, range, rowsOf, stonesIn } from "./notation.js";

/** @import {RuleFields} from "./replies.js" */
/** @typedef {{outcome: string, text: string, detail: string, spoken: string}} Label */
/** @typedef {{marks?: (string | false)[], label?: Label | null}} Decoration */
/**
 * @typedef {object} Handlers
 * @property {(cell: string) => void} choose A click, Enter or Space.
 * @property {(cell: string | null) => void} [point] The pointer or the focus is on a cell, or has left.
 * @property {(from: string) => void} [lift] A drag has begun.
 * @property {(from: string, to: string | null) => void} [land] A drag has ended. Off the board, `to` is null.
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
    const middle = Math.floor(rows.length / 2);
    const barred = no_centre && stonesIn(position) === 0 ? this.#cells[middle][middle] : null;
    rows.forEach((stones, row) =>
      stones.forEach((letter, column) => {
        const element = this.#cells[row][column];
        const name = cellName(row, column, rows.length);
        const { marks = [], label } = decorate(name);
        const colour = STONES[letter];
        const notes = [
          element === barred && "barred to the first stone",
          marks.includes("last") && "last move",
          marks.includes("reachable") && "can be moved to",
          marks.includes("hinted") && "hint",
          marks.includes("winning") && "part of the win",
        ];
        const spoken = [name, colour ? `${colour} stone` : "empty", ...notes, label?.spoken];
        element.className = ["cell", element === barred && "barred", ...marks]
          .filter(Boolean)
          .join(" ");
        element.ariaLabel = spoken.filter(Boolean).join(", ");
        element.ariaPressed = marks.includes("movable") ? String(marks.includes("selected")) : null;
        // A stone that stays keeps its element, so that a drag or an animation is not cut short.
        const kept = colour ? element.querySelector(`.stone.${colour}`) : null;
        for (const child of [...element.children]) if (child !== kept) child.remove();
        if (colour && !kept) element.append(html("span", { class: `stone ${colour}` }));
        if (!label) return;
        const detail = label.detail !== "" && html("small", {}, ` ${label.detail}`);
        element.append(html("span", { class: `label ${label.outcome}` }, label.text, detail));
      }),
    );
  }

  /**
   * Slides a stone from where its move began. Call this after drawing the position after the move.
   * @param {string} move
   */
  animate(move) {
    const { from, to } = endsOf(move);
    const start = placeOf(from ?? to, this.#cells.length);
    const end = placeOf(to, this.#cells.length);
    const stone = this.#cells[end.row][end.column].querySelector("span");
    stone?.style.setProperty("--files", String(start.column - end.column));
    stone?.style.setProperty("--ranks", String(start.row - end.row));
    stone?.classList.add("arriving");
  }

  /** @param {number} size */
  #build(size) {
    this.#cells = range(size).map((row) =>
      range(size).map((column) => this.#cell(row, column, size)),
    );
    const middle = Math.floor(size / 2);
    this.#cells[middle][middle].tabIndex = 0;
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
      // Ignore the click that ends a drag. A click made by a key has a `detail` of 0, and counts.
      if (!this.#dragged || event.detail === 0) choose(name);
    });
    element.addEventListener("pointerdown", (event) => this.#watchDrag(event, element, name));
    element.addEventListener(
      "pointerenter",
      (event) => event.pointerType === "mouse" && point?.(name),
    );
    element.addEventListener("pointerleave", () => point?.(null));
    element.addEventListener("focus", () => {
      for (const cell of this.#cells.flat()) cell.tabIndex = cell === element ? 0 : -1;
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
      const x = event.clientX - start.clientX;
      const y = event.clientY - start.clientY;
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
      if (!this.#dragged) return;
      const under =
        event.type === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null;
      const to = under?.closest("[data-cell]")?.getAttribute("data-cell") ?? null;
      this.#handlers.land?.(name, to);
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
    svg("path", { class: kind, d: range(size).map(lines).join("") });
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
  const names = range(size).map((at) => cellName(at, at, size));
  return ["files", "ranks"].map((kind, part) =>
    html(
      "div",
      { class: kind, "aria-hidden": "true" },
      ...names.map((name) => html("span", {}, name[part])),
    ),
  );
}
