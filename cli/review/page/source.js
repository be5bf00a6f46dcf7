// A document with its marked passages, in which evidence can be chosen by mouse or by keys.
import { make } from "./dom.js";

/**
 * @typedef {import("./api.js").Source} Source
 * @typedef {(source: Source, place: import("./api.js").Place, adds: boolean) => unknown} OnChosen
 */

// The server counts code points, and JavaScript counts UTF-16 units.
/** @param {string} text @param {number} points */
const unitsIn = (text, points) => [...text].slice(0, points).join("").length;
/** @param {string} text @param {number} units */
const pointsIn = (text, units) => [...text.slice(0, units)].length;

/** A part of the document from `start`, with its marks. @param {string} part @param {number} start @param {number[][]} marks */
function marked(part, start, marks) {
  const nodes = [];
  let done = 0;
  for (const [from = 0, to = 0] of marks) {
    if (to <= start + done || from >= start + part.length) continue;
    const begin = Math.max(from - start, done);
    nodes.push(part.slice(done, begin), make("mark", "", part.slice(begin, to - start)));
    done = to - start;
  }
  return [...nodes, part.slice(done)];
}

/**
 * Marks of headings and tables are hidden rather than left out, so that the element's text is the document's.
 * @param {string} line @param {number} start @param {number[][]} marks
 */
function lineOf(line, start, marks) {
  const isRow = /^ *\|.*\|$/.test(line);
  const kind = isRow ? "cells" : /^#+ /.test(line) ? "heading" : "";
  const element = make("div", {
    dir: "auto",
    className: `line ${kind}`,
    hidden: line.trim() === "|---|",
  });
  let at = start;
  for (const [i, part] of `${line}\n`.split(isRow ? /(^ *\||\|\n?)/ : /(^#+ |\n)/).entries()) {
    if (part)
      element.append(
        i % 2 ? make("span", { hidden: true }, part) : make("span", "", ...marked(part, at, marks)),
      );
    at += part.length;
  }
  return element;
}

export class SourcePane {
  /** @param {Source} source @param {OnChosen} onChosen */
  constructor(source, onChosen) {
    this.source = source;
    this.onChosen = onChosen;
    this.marks = source.marks.map((mark) => mark.map((point) => unitsIn(source.text, point)));
    this.text = make("div", { className: "text", tabIndex: 0, ariaLabel: source.title });
    let start = 0;
    for (const line of source.text.split("\n")) {
      this.text.append(lineOf(line, start, this.marks));
      start += line.length + 1;
    }
    const title = make("h2", "", source.title, make("bdi", "", source.doc));
    this.element = make(
      "section",
      source.is_evidence ? "source is-evidence" : "source",
      title,
      this.text,
    );
    /** The sentences that the keys have selected. @type {{anchor: number, focus: number} | undefined} */
    this.cursor = undefined;
    if (source.offset === null) return;
    this.text.onmousedown = () =>
      // A double click is someone looking at a word.
      addEventListener("mouseup", (event) => event.detail !== 2 && this.choose(event.altKey), {
        once: true,
      });
    this.text.onkeydown = (event) => this.moveSelection(event);
  }

  scrollToMark() {
    const mark = this.text.querySelector("mark");
    if (!mark) return;
    const { top, height } = mark.getBoundingClientRect();
    this.text.scrollTop +=
      top -
      this.text.getBoundingClientRect().top -
      Math.max(24, (this.text.clientHeight - height) / 2.5);
  }

  /** @param {boolean} adds */
  choose(adds) {
    const selection = getSelection();
    if (!selection || selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    if (!range.intersectsNode(this.text)) return;
    /** @param {Node} node @param {number} offset @param {number} outside */
    const positionOf = (node, offset, outside) => {
      if (!this.text.contains(node)) return outside;
      const before = new Range();
      before.setStart(this.text, 0);
      before.setEnd(node, offset);
      return before.toString().length;
    };
    const { text, doc, offset } = this.source;
    const from = positionOf(range.startContainer, range.startOffset, 0);
    const chosen = text.slice(from, positionOf(range.endContainer, range.endOffset, text.length));
    const quote = chosen.trim();
    const start = (offset ?? 0) + pointsIn(text, from + chosen.indexOf(quote));
    if (quote)
      this.onChosen(this.source, { doc, start, end: start + [...quote].length, quote }, adds);
  }

  /** @param {number} position @returns {[Node, number]} */
  nodeAt(position) {
    let left = position;
    const nodes = document.createTreeWalker(this.text, NodeFilter.SHOW_TEXT);
    for (let node = nodes.nextNode(); node; node = nodes.nextNode()) {
      const length = node.textContent?.length ?? 0;
      if (left <= length) return [node, left];
      left -= length;
    }
    return [this.text, 0];
  }

  /** Selects the marked sentence, or moves on from the selected ones. */
  selectSentence(step = 0, extends_ = false) {
    const segments = new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(
      this.source.text,
    );
    const sentences = [...segments].filter(({ segment }) => segment.trim());
    const marked = sentences.findLastIndex(({ index }) => index <= (this.marks[0]?.[0] ?? 0));
    const focus = Math.max(
      0,
      Math.min(sentences.length - 1, this.cursor ? this.cursor.focus + step : marked),
    );
    this.cursor = { anchor: extends_ && this.cursor ? this.cursor.anchor : focus, focus };
    const first = sentences[Math.min(this.cursor.anchor, focus)];
    const last = sentences[Math.max(this.cursor.anchor, focus)];
    if (!first || !last) return;
    const end = this.nodeAt(last.index + last.segment.trimEnd().length);
    this.text.focus();
    getSelection()?.setBaseAndExtent(...this.nodeAt(first.index), ...end);
    end[0].parentElement?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  moveSelection(event) {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      this.selectSentence(event.key === "ArrowDown" ? 1 : -1, event.shiftKey);
    } else if (event.key === "Enter") {
      this.choose(event.altKey);
    } else if (event.key === "Escape") {
      getSelection()?.removeAllRanges();
      this.text.blur();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
