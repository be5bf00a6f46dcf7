// What is shown of a row, and the forms that change it.
import { ask } from "./api.js";
import { chip, counted, make, paragraph, spoken } from "./dom.js";

/** @typedef {import("./api.js").Row} Row */

const reasons = [
  "The question is unclear",
  "The answer is wrong",
  "The evidence does not support it",
  "The documents do answer it",
  "Nobody would ask this",
];

/** @type {Record<string, string>} */
const checks = {
  answer: "Is the question clear, and the answer borne out by the marked text?",
  refuse: "The application should decline. Do the documents really not answer this?",
  correct: "Does the marked text refute what the question assumes?",
  flag_conflict: "The application should say that its sources disagree. Do they?",
};

/** @param {string} title @param {(string | undefined)[]} texts */
function part(title, texts, className = "") {
  const paragraphs = texts.flatMap((text) => (text ? [paragraph(text, className)] : []));
  return paragraphs.length ? make("div", "", make("h2", "", title), ...paragraphs) : null;
}

/** @param {Row} row */
export function describe(row) {
  const { source, count = 1, traces = [] } = row.provenance;
  const trace = traces[0];
  const check =
    row.status === "stale"
      ? "The document has changed. Approving takes the new text as evidence, so mend the answer first."
      : row.status === "needs_label"
        ? "Approving takes the proposed evidence. Select other text to replace it, or add an answer."
        : checks[row.expect];
  return make(
    "div",
    "",
    make(
      "div",
      "chips",
      chip(row.status),
      chip(row.kind === "unspecified" ? source : row.kind, ""),
      row.holdout && chip("holdout", "gold"),
      row.must_pass && chip("must pass", "gold"),
      ...[row.topic, ...row.tags].map((label) => label && make("bdi", "chip", label)),
    ),
    ...(row.history ?? []).map((turn) =>
      make("p", "quiet", `${turn.role}: `, make("bdi", "", turn.content)),
    ),
    make("h1", { dir: "auto" }, row.question),
    part("Answer", [row.answer]),
    part(
      "Assertions",
      (row.assertions ?? []).map(({ type, value }) => `${spoken(type)}: ${value}`),
    ),
    part("Failed answer", [row.failed_answer], "failed"),
    trace &&
      part("In production", [
        `Asked ${counted(count, "time")}: ${trace.reason}${trace.stage ? `; likely ${trace.stage}` : ""}.`,
      ]),
    part("Note", [row.note]),
    part("Reviewed by", [row.reviewer]),
    make("p", "hint", check),
  );
}

/** @param {Row} row */
export async function historyOf(row) {
  /** @type {{author: string, time: number, message: string, change: string}[]} */
  const events = await ask("history", { id: row.id });
  const lines = events.flatMap(({ author, time, message, change }) => [
    paragraph(`${new Date(1000 * time).toLocaleDateString()}, ${author}: ${change}`),
    paragraph(message, "quiet"),
  ]);
  return make("div", "", make("h2", "", "History"), ...lines);
}

/**
 * Enter sends it, and Escape removes it.
 * @param {string} title
 * @param {(values: Record<string, string>) => void} onSend
 * @param {...HTMLElement} fields
 */
function formOf(title, onSend, ...fields) {
  const form = make(
    "form",
    "",
    make("h2", "", title),
    ...fields,
    paragraph("Enter to go on, Escape to cancel.", "quiet"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    onSend(
      /** @type {Record<string, string>} */ (
        Object.fromEntries(new FormData(form, event.submitter))
      ),
    );
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape") form.remove();
    if (
      event.key !== "Enter" ||
      event.shiftKey ||
      event.isComposing ||
      event.target instanceof HTMLButtonElement
    )
      return;
    event.preventDefault();
    form.requestSubmit();
  };
  return form;
}

/** @param {Row} row @param {(changes: object) => void} onSend */
export function editForm(row, onSend) {
  /** @param {"question" | "answer"} name */
  const field = (name) =>
    make("textarea", {
      name,
      ariaLabel: name,
      placeholder: `The ${name}`,
      dir: "auto",
      rows: 4,
      value: row[name],
    });
  return formOf("Edit the question and the answer", onSend, field("question"), field("answer"));
}

/** @param {(reason: string) => void} onSend */
export function rejectForm(onSend) {
  const own = make("input", {
    name: "own",
    ariaLabel: "Reason",
    placeholder: "A number, or your own words",
    dir: "auto",
  });
  const buttons = reasons.map((value, i) =>
    make("button", { name: "usual", value }, make("kbd", "", String(i + 1)), " ", value),
  );
  /** @param {Record<string, string>} values */
  const send = ({ usual, own: typed = "" }) => {
    const reason = usual ?? (/^\d$/.test(typed.trim()) ? reasons[Number(typed) - 1] : typed.trim());
    if (reason) onSend(reason);
  };
  return formOf("Why reject it?", send, own, ...buttons);
}

/** @param {(words: string) => void} onSend */
export const findForm = (onSend) =>
  formOf(
    "Find in the documents",
    (values) => onSend(values.words ?? ""),
    make("input", { name: "words", ariaLabel: "Words to find", dir: "auto" }),
  );
