#!/usr/bin/env python3
"""A small RAG application with no model: BM25 over paragraphs, and answers that quote them.

    goldsmith run --command 'python3 examples/rag_app.py examples/corpus'
    python3 examples/rag_app.py examples/corpus --port 8080   # for --url http://127.0.0.1:8080

--break spoils one stage, to show that `goldsmith score` blames the right one.
"""

import argparse
import html
import json
import math
import re
import sys
from collections import Counter, defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

FETCHED = 20
IN_CONTEXT = 5
CHUNK_CHARACTERS = 600
REFUSAL = "I could not find that in the documents."
SMALL_WORDS = set(
    "a an the of in on at to for is are was be do does can i my what which who how when".split()
)
FAULTS = {
    "retriever": "the index has lost the best matches",
    "ranking": "the ranking is upside down",
    "context": "the window holds only the start of each passage",
    "answers": "the answer is about something else",
    "numbers": "the answer has other numbers",
}


def words(text: str) -> list[str]:
    found = re.findall(r"\w+", text.lower())
    return [re.sub(r"(ing|ed|es|s|e)$", "", word) for word in found if word not in SMALL_WORDS]


def chunks_of(path: Path) -> list[str]:
    """Paragraphs, joined up to a size, each under the last heading."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        text = re.sub(r"<h\d[^>]*>", "\n\n# ", re.sub(r"</(p|h\d|table|ul|ol|dl)>", "\n\n", text))
        text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</t[dh]>", " | ", text)))
    chunks: list[str] = []
    heading = ""
    for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", text))):
        if paragraph.startswith("#"):
            heading = paragraph.partition("\n")[0]
            chunks.append(paragraph)
        elif chunks and (len(chunks[-1]) < CHUNK_CHARACTERS or chunks[-1].endswith(":")):
            chunks[-1] += "\n\n" + paragraph
        else:
            chunks.append(f"{heading}\n\n{paragraph}")
    return chunks


class Application:
    def __init__(self, folder: Path, fault: str | None) -> None:
        self.fault = fault
        self.chunks = [
            {"doc": path.relative_to(folder).as_posix(), "text": text}
            for path in sorted(folder.rglob("*"))
            if path.suffix in {".md", ".mdx", ".txt", ".rst", ".html"}
            for text in chunks_of(path)
        ]
        self.counts: dict[str, Counter[int]] = defaultdict(Counter)
        for number, chunk in enumerate(self.chunks):
            for word in words(chunk["doc"] + " " + chunk["text"]):
                self.counts[word][number] += 1

    def weight(self, word: str) -> float:
        return math.log(1 + len(self.chunks) / (1 + len(self.counts.get(word, ()))))

    def retrieve(self, question: str) -> list[dict[str, str]]:
        scores = [0.0] * len(self.chunks)
        for word in set(words(question)):
            for number, count in self.counts.get(word, Counter()).items():
                length = len(self.chunks[number]["text"]) / CHUNK_CHARACTERS
                scores[number] += self.weight(word) * count / (count + 0.3 + 0.9 * length)
        ranked = sorted(range(len(scores)), key=lambda number: -round(scores[number], 9))
        ranked = ranked[-FETCHED:] if self.fault == "retriever" else ranked[:FETCHED]
        return [self.chunks[n] for n in (ranked[::-1] if self.fault == "ranking" else ranked)]

    def answer(self, question: str, context: list[str]) -> str:
        if self.fault == "answers":
            return "Penguins huddle together through the Antarctic winter."
        asked = set(words(question))

        def fit(passage: str) -> float:
            return math.fsum(map(self.weight, asked & set(words(passage))))

        best = max(context, key=fit, default="")
        if fit(best) < 0.6 * fit(question):
            return REFUSAL
        answer = re.sub(r"^#.*\n+", "", best)
        if self.fault == "numbers":
            return re.sub(r"\b\d+\b", lambda number: str(int(number[0]) + 7), answer)
        return answer

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        turns = [turn["content"] for turn in request.get("history", []) if turn["role"] == "user"]
        question = " ".join([*turns[-1:], request["question"]])
        if "contexts" in request:
            return {"id": request["id"], "answer": self.answer(question, request["contexts"])}
        retrieved = self.retrieve(question)
        context = [chunk["text"] for chunk in retrieved[:IN_CONTEXT]]
        if self.fault == "context":
            context = [text[:40] for text in context]
        answer = self.answer(question, context)
        return {"id": request["id"], "retrieved": retrieved, "context": context, "answer": answer}


def serve(application: Application, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(application.reply(request)).encode())

    ThreadingHTTPServer(("127.0.0.1", port), Handler).serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description="A small RAG application to test.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, help="serve HTTP instead of reading standard input")
    faults = "; ".join(f"{name}: {effect}" for name, effect in FAULTS.items())
    parser.add_argument("--break", dest="fault", choices=FAULTS, help=faults)
    arguments = parser.parse_args()
    application = Application(arguments.folder, arguments.fault)
    if arguments.port:
        serve(application, arguments.port)
    for line in sys.stdin:
        print(json.dumps(application.reply(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
