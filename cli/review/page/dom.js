/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Strings become text nodes, which is why no row or document can ever be markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties A string is its class.
 * @param {...Child} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** Users' text, in its own direction. @param {string} text */
export const paragraph = (text, className = "") => make("p", { dir: "auto", className }, text);

/** @param {string} name */
export const spoken = (name) => name.replaceAll("_", " ");

/** @param {string} text */
export const chip = (text, kind = text) => make("span", `chip ${kind}`, spoken(text));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} headings @param {...HTMLElement} rows */
export const table = (headings, ...rows) =>
  make("table", "", make("tr", "", ...headings.map((heading) => make("th", "", heading))), ...rows);

/** @param {...Child} cells */
export const tableRow = (...cells) => make("tr", "", ...cells.map((cell) => make("td", "", cell)));

let fading = 0;

/** @param {string} message */
export function toast(message, isBad = false) {
  Object.assign(find("#toast"), { textContent: message, className: isBad ? "bad" : "" });
  clearTimeout(fading);
  fading = setTimeout(() => find("#toast").replaceChildren(), isBad ? 12000 : 2500);
}

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {Record<string, () => unknown>} [keys]
 * @property {() => void} [onShown]
 */
