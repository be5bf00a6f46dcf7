// The views that only read: the start, coverage and releases.
import { ask } from "./api.js";
import { counted, make, paragraph, spoken, table, tableRow } from "./dom.js";

/** @typedef {import("./api.js").Overview} Overview */

/** @returns {Promise<import("./dom.js").View>} */
export async function start() {
  /** @type {Overview} */
  const { counts, reviewer } = await ask("overview");
  /** @param {"holdout" | "tuning"} side @param {string} why */
  const card = (side, why) =>
    make(
      "a",
      { className: "card", href: `#/queue?side=${side}` },
      make("h2", "", make("kbd", "", side[0]), ` ${side} queue`),
      make("div", "figure", counts[side].toLocaleString("en")),
      paragraph(why, "quiet"),
    );
  const element = make(
    "div",
    "page",
    make("h1", "", `${counted(counts.holdout + counts.tuning, "row")} to review`),
    paragraph(
      `You review as ${reviewer}. Doubtful rows come first, and each decision is saved at once.`,
      "quiet",
    ),
    make(
      "div",
      "cards",
      card(
        "holdout",
        "These gate releases, so they need review most. Leave them to someone who does not tune the application.",
      ),
      card("tuning", "The rows for everyday work, with the failures that came from production."),
    ),
  );
  /** @param {string} side */
  const open = (side) => () => location.assign(`#/queue?side=${side}`);
  return { element, keys: { h: open("holdout"), t: open("tuning") } };
}

/**
 * @param {string} title
 * @param {import("./api.js").Count[]} counts
 * @param {string} filter
 */
function chart(title, counts, filter) {
  const most = counts.reduce((largest, count) => Math.max(largest, count.rows), 1);
  const bars = counts.map(({ name, rows }) => {
    const bar = make("i", "");
    bar.style.width = `${(100 * rows) / most}%`;
    return make(
      "a",
      { className: "bar", href: `#/rows?${new URLSearchParams({ [filter]: name })}`, title: name },
      make("bdi", "", filter === "topic" ? name : spoken(name)),
      bar,
      make("span", rows ? "" : "quiet", rows.toLocaleString("en")),
    );
  });
  return make("section", filter === "topic" ? "card wide" : "card", make("h2", "", title), ...bars);
}

export async function coverage() {
  /** @type {Overview} */
  const { rows, topics, kinds, sides, statuses } = await ask("overview");
  const covered = topics.filter((topic) => topic.rows).length;
  const element = make(
    "div",
    "page",
    make("h1", "", "Coverage"),
    paragraph(
      `${counted(rows, "row")} in use, on ${covered} of ${counted(topics.length, "topic")}.`,
      "quiet",
    ),
    make(
      "div",
      "cards",
      chart("Kind", kinds, "kind"),
      chart("Side", sides, "side"),
      chart("Status", statuses, "status"),
      chart("Topic", topics, "topic"),
    ),
  );
  return { element };
}

export async function releases() {
  /** @type {{name: string, hash: string, rows: number, draft_rows: number, documents: number, margin: number, times_scored: number}[]} */
  const all = await ask("releases");
  const rows = all.map((release) =>
    tableRow(
      release.name,
      make("code", "", release.hash.slice(0, 12)),
      ...[release.rows, release.draft_rows, release.documents].map(String),
      `±${(100 * release.margin).toFixed(1)} points`,
      counted(release.times_scored, "time"),
    ),
  );
  const element = make(
    "div",
    "page",
    make("h1", "", "Releases"),
    rows.length
      ? table(["Name", "Hash", "Rows", "As drafts", "Documents", "95% interval", "Scored"], ...rows)
      : paragraph(
          "There is none yet. Approve holdout rows, then run: goldsmith freeze v1",
          "quiet",
        ),
  );
  return { element };
}
