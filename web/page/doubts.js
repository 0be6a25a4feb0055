// The button that reads an ambiguous text the other way.

import { byId } from "./dom.js";

/**
 * @param {import("./replies.js").Doubt} doubt
 * @param {(value: string) => unknown} reread Is given the value for the doubt's option.
 * @returns {import("./messages.js").Actions}
 */
export function otherReading({ option, value }, reread) {
  const [black, red] = value.split(",");
  const notations = [...byId("notation", HTMLSelectElement).options];
  const name =
    option === "marks"
      ? `Read ${black} as Black and ${red} as Red`
      : `Read it as “${notations.find((choice) => choice.value === value)?.text}”`;
  return { [name]: () => reread(value) };
}
