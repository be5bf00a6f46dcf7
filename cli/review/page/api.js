import { counted, find, toast } from "./dom.js";

/**
 * @typedef {{doc?: string, start?: number, end?: number, quote?: string}} Place
 * @typedef {{holdout: number, tuning: number, uncommitted: number}} Counts
 * @typedef {{name: string, rows: number, passages: number}} Count
 * @typedef {{id: string, question: string, kind: string, status: string, topic: string, must_pass: boolean}} Entry
 * @typedef {{rows: Entry[], has_more: boolean}} Entries
 * @typedef {{title: string, doc: string, text: string, offset: number | null, marks: [number, number][], is_evidence: boolean}} Source
 * @typedef {{row: Row, version: string, sources: Source[], counts: Counts}} Shown
 * @typedef {{name: string, reviewer: string, counts: Counts, rows: number} & Record<"topics" | "kinds" | "sides" | "statuses", Count[]>} Overview
 *
 * @typedef {object} Details
 * @property {string} answer
 * @property {string} expect
 * @property {boolean} holdout
 * @property {Place[]} evidence
 * @property {string[]} tags
 * @property {{role: string, content: string}[]} [history]
 * @property {{type: string, value: string}[]} [assertions]
 * @property {string} [note]
 * @property {string} [failed_answer]
 * @property {string} [reviewer]
 * @property {{source: string, count?: number, traces?: {reason: string, stage?: string}[]}} provenance
 * @typedef {Entry & Details} Row
 */

export class RowChanged extends Error {}

/** @param {Counts} counts */
function showSaved({ uncommitted }) {
  find("#saved").textContent = uncommitted
    ? `${counted(uncommitted, "row")} saved`
    : "All committed";
  find("#commit").hidden = !uncommitted;
}

/**
 * @param {string} name
 * @param {object} [parameters]
 * @returns {Promise<any>}
 */
export async function ask(name, parameters = {}) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(parameters),
  }).catch(() => null);
  if (!response || response.status === 403) {
    throw new Error("Goldsmith has stopped, so this was not saved. Run 'goldsmith review' again.");
  }
  const reply = await response.json();
  if (!response.ok) throw new (response.status === 409 ? RowChanged : Error)(reply.error);
  if (reply.counts) showSaved(reply.counts);
  return reply;
}

/** @param {unknown} error */
export function report(error) {
  const message = error instanceof Error ? error.message : String(error);
  toast(message.charAt(0).toUpperCase() + message.slice(1), true);
}

export async function commit() {
  /** @type {Counts} */
  const counts = await ask("commit");
  showSaved(counts);
  if (counts.uncommitted) throw new Error("Hand edits are in the way. Run 'goldsmith status'.");
  toast("Committed.");
}
