import { ask, commit, report } from "./api.js";
import { browse } from "./browse.js";
import { find } from "./dom.js";
import { coverage, releases, start } from "./overview.js";
import { queue, single } from "./queue.js";

/** @type {Record<string, (query: URLSearchParams) => Promise<import("./dom.js").View>>} */
const views = { "": start, queue, row: single, rows: browse, coverage, releases };

/** @type {import("./dom.js").View | undefined} */
let shown;

async function route() {
  const hash = location.hash;
  const [name = "", query] = hash.slice(2).split("?");
  shown = undefined;
  const view = await (views[name] ?? start)(new URLSearchParams(query));
  if (location.hash !== hash) return;
  shown = view;
  const section = name === "queue" ? "" : name === "row" ? "rows" : name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${section}` ? "page" : null;
  }
  find("main").replaceChildren(view.element);
  find("main").focus();
  view.onShown?.();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("form, select");
  // A key that is held down must not approve rows that nobody saw.
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a layout without Latin letters, the key's place counts.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const action = { c: commit, ...shown?.keys }[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  Promise.resolve(action()).catch(report);
});
find("#commit").onclick = () => commit().catch(report);
addEventListener("hashchange", () => route().catch(report));
addEventListener("unhandledrejection", (event) => report(event.reason));

find("#dataset").textContent = (await ask("overview")).name;
await route();
