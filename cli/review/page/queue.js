// Rows one after another, each beside its sources.
import { RowChanged, ask, report } from "./api.js";
import { counted, make, paragraph, toast } from "./dom.js";
import { describe, editForm, findForm, historyOf, rejectForm } from "./row.js";
import { SourcePane } from "./source.js";

/**
 * @typedef {import("./api.js").Shown} Shown
 * @typedef {import("./api.js").Source} Source
 * @typedef {import("./api.js").Place} Place
 */

/**
 * The new place stands in for those that its pane marks, or for all if that pane shows none.
 * @param {Place[]} evidence @param {Source} source @param {Place} place @param {boolean} adds
 */
function evidenceWith(evidence, source, place, adds) {
  /** @param {Place} old */
  const isMarked = (old) =>
    old.doc === source.doc &&
    source.marks.some(([start]) => start + (source.offset ?? 0) === old.start);
  const anchored = evidence.filter((old) => old.start !== undefined);
  if (adds) return [...anchored, place];
  return [...(source.is_evidence ? anchored.filter((old) => !isMarked(old)) : []), place];
}

class Review {
  element = make("div", "review");
  panel = make("section", "row");
  sources = make("div", "sources");
  /** @type {SourcePane[]} */
  panes = [];
  /** @type {Shown | undefined} */
  shown;
  /** @type {Set<string>} */
  skipped = new Set();
  /** The id of each skipped row, and null for each decision. @type {(string | null)[]} */
  steps = [];

  /**
   * @param {(skipped: Set<string>) => Promise<string | undefined>} nextId
   * @param {(shown: Shown, skipped: number) => string} progress
   */
  constructor(nextId, progress) {
    this.nextId = nextId;
    this.progress = progress;
    /** @type {[string, string, (shown: Shown) => unknown][]} */
    const actions = [
      ["a", "Approve", () => this.decide({ call: "approve" }, "Approved.")],
      [
        "r",
        "Reject",
        () =>
          this.open(
            rejectForm((comment) =>
              this.run(() => this.decide({ call: "reject", comment }, "Rejected.")),
            ),
          ),
      ],
      [
        "e",
        "Edit",
        ({ row }) =>
          this.open(editForm(row, (changes) => this.run(() => this.decide(changes, "Saved.")))),
      ],
      [
        "m",
        "Must pass",
        ({ row }) =>
          this.decide(
            { must_pass: !row.must_pass },
            row.must_pass ? "It may fail." : "It must pass.",
          ),
      ],
      ["s", "Skip", ({ row }) => this.skip(row.id)],
      [
        "x",
        "Unanswerable",
        () => this.decide({ call: "unanswerable" }, "Approved as unanswerable."),
      ],
      ["v", "Select evidence", () => this.selectEvidence()],
      ["f", "Find", () => this.open(findForm((search) => this.run(() => this.find(search))))],
      ["h", "History", async ({ row }) => this.open(await historyOf(row))],
    ];
    /** @type {[string, string, () => unknown][]} */
    const all = actions.map(([key, label, act]) => [
      key,
      label,
      () => this.isEditing() || this.run(() => this.shown && act(this.shown)),
    ]);
    all.splice(5, 0, ["u", "Undo", () => this.isEditing() || this.run(() => this.undo())]);
    this.keys = Object.fromEntries(all.map(([key, , act]) => [key, act]));
    const buttons = all.map(([key, label, onclick]) =>
      make("button", { className: label.toLowerCase(), onclick }, make("kbd", "", key), " ", label),
    );
    this.element.append(this.panel, this.sources, make("div", "actions", ...buttons));
  }

  onShown() {
    for (const pane of this.panes) pane.scrollToMark();
  }

  /** One thing at a time, so that a key never lands on a row that is yet to be seen. @param {() => unknown} work */
  async run(work) {
    if (this.element.ariaBusy === "true") return;
    this.element.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      report(error);
      if (error instanceof RowChanged && this.shown)
        this.show(await ask("row", { id: this.shown.row.id }));
    } finally {
      this.element.ariaBusy = "false";
    }
  }

  /** Typed words must not be lost to a stray click. */
  isEditing() {
    const isOpen = this.panel.querySelector("textarea") !== null;
    if (isOpen) toast("Finish the edit first: Enter saves it, and Escape drops it.");
    return isOpen;
  }

  /** @param {Shown} shown */
  show(shown) {
    this.shown = shown;
    this.panel.replaceChildren(
      paragraph(this.progress(shown, this.skipped.size), "quiet"),
      describe(shown.row),
    );
    this.showSources(shown.sources);
  }

  /** @param {Source[]} sources */
  showSources(sources) {
    /** @type {import("./source.js").OnChosen} */
    const onChosen = (source, place, adds) =>
      this.isEditing() ||
      this.run(() =>
        this.decide(
          { evidence: evidenceWith(this.shown?.row.evidence ?? [], source, place, adds) },
          "Evidence set. U undoes it.",
        ),
      );
    this.panes = sources.map((source) => new SourcePane(source, onChosen));
    this.sources.classList.toggle("pair", sources.length === 2 || sources.length === 4);
    this.sources.replaceChildren(...this.panes.map((pane) => pane.element));
    if (!sources.length)
      this.sources.append(
        paragraph("No document bears on this. Press F to search them.", "card quiet"),
      );
    this.onShown();
  }

  /** @param {HTMLElement} part */
  open(part) {
    this.panel.children[2]?.remove();
    this.panel.append(part);
    part.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | null} */ (part.querySelector("input, textarea"))?.focus();
  }

  /** @param {string} id */
  async skip(id) {
    this.skipped.add(id);
    this.steps.push(id);
    await this.advance();
  }

  async advance() {
    const id = await this.nextId(this.skipped);
    if (id) return this.show(await ask("row", { id }));
    this.shown = undefined;
    this.panel.replaceChildren(
      make("h1", "", "This queue is done"),
      make("p", "", make("a", { href: "#/", className: "quiet" }, "← Back to the queues")),
    );
    this.sources.replaceChildren();
  }

  /** @param {{call?: string, [field: string]: unknown} | object} verdict @param {string} message */
  async decide(verdict, message) {
    /** @type {Shown} */
    const shown = await ask("decide", {
      id: this.shown?.row.id,
      version: this.shown?.version,
      ...verdict,
    });
    this.steps.push(null);
    toast(message);
    await ("call" in verdict ? this.advance() : this.show(shown));
  }

  async undo() {
    const id = this.steps.pop();
    if (id) this.skipped.delete(id);
    this.show(await (id ? ask("row", { id }) : ask("undo")));
    toast("Undone.");
  }

  selectEvidence() {
    const stored = this.panes.filter((pane) => pane.source.offset !== null);
    const focused = stored.findIndex((pane) => pane.text === document.activeElement);
    stored[(focused + 1) % stored.length]?.selectSentence();
    toast("↑ ↓ move, Shift extends, Enter sets, Alt+Enter adds, V goes to the next document.");
  }

  /** @param {string} search */
  async find(search) {
    this.showSources(await ask("passages", { search }));
    this.panel.children[2]?.remove();
  }
}

/** @param {URLSearchParams} query */
export async function queue(query) {
  const side = query.get("side") === "holdout" ? "holdout" : "tuning";
  /** @param {Set<string>} skipped */
  async function nextId(skipped) {
    for (let skip = 0; ; ) {
      /** @type {import("./api.js").Entries} */
      const { rows, has_more } = await ask("queue", { holdout: side === "holdout", skip });
      const next = rows.find((row) => !skipped.has(row.id));
      if (next || !has_more) return next?.id;
      skip += rows.length;
    }
  }
  const review = new Review(
    nextId,
    ({ counts }, skipped) =>
      `${counted(counts[side], `${side} row`)} left${skipped ? `, ${skipped} skipped` : ""}`,
  );
  await review.advance();
  return review;
}

/** @param {URLSearchParams} query */
export async function single(query) {
  const review = new Review(
    async (skipped) => {
      if (skipped.size) history.back();
      return query.get("id") ?? undefined;
    },
    ({ row }) => `Row ${row.id}`,
  );
  await review.advance();
  return review;
}
