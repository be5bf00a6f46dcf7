import { ask } from "./api.js";
import { chip, make, paragraph, spoken, table, tableRow } from "./dom.js";

/** @param {import("./api.js").Entry} entry */
const lineOf = (entry) =>
  tableRow(
    make(
      "a",
      { href: `#/row?${new URLSearchParams({ id: entry.id })}`, dir: "auto" },
      entry.question,
    ),
    spoken(entry.kind),
    make("bdi", "", entry.topic),
    make("span", "", chip(entry.status), entry.must_pass && chip("must pass", "gold")),
  );

/** @param {URLSearchParams} query */
export async function browse(query) {
  /** @type {import("./api.js").Overview} */
  const overview = await ask("overview");
  /** @param {string} name @param {import("./api.js").Count[]} choices */
  const filter = (name, choices) =>
    make(
      "select",
      { name, ariaLabel: name },
      name !== "side" && new Option(`Any ${name}`, ""),
      ...choices.map(
        (choice) =>
          new Option(spoken(choice.name), choice.name, false, query.get(name) === choice.name),
      ),
    );
  const search = make("input", {
    name: "search",
    type: "search",
    dir: "auto",
    ariaLabel: "Search",
    placeholder: "Words of a question or an answer, or an id",
    value: query.get("search") ?? "",
  });
  const form = make(
    "form",
    "filters",
    search,
    filter("side", overview.sides),
    filter("kind", overview.kinds),
    filter("status", overview.statuses),
    filter("topic", overview.topics),
  );
  const results = make("div", "");
  const more = make(
    "button",
    { onclick: () => load(results.querySelectorAll("td a").length) },
    "More",
  );
  let latest = 0;

  /** @param {number} skip */
  async function load(skip) {
    const chosen = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const request = ++latest;
    /** @type {import("./api.js").Entries} */
    const page = await ask("search", { ...chosen, holdout: chosen.side === "holdout", skip });
    if (request !== latest) return;
    if (!skip)
      results.replaceChildren(
        page.rows.length
          ? table(["Question", "Kind", "Topic", "Status"])
          : paragraph("No row matches.", "quiet"),
      );
    results.firstElementChild?.append(...page.rows.map(lineOf));
    more.hidden = !page.has_more;
    if (form.isConnected) history.replaceState(null, "", `#/rows?${new URLSearchParams(chosen)}`);
  }

  form.oninput = () => load(0);
  form.onsubmit = (event) => event.preventDefault();
  search.onkeydown = (event) => {
    if (event.key === "Enter") results.querySelector("a")?.focus();
  };
  await load(0);
  return {
    element: make("div", "page", make("h1", "", "Rows"), form, results, more),
    keys: { "/": () => search.focus() },
    onShown: () => search.focus(),
  };
}
