#!/usr/bin/env python3
"""Times `goldsmith generate` against a plain `git add` and `git commit` of the same files.

The corpus is made of sections of real documents, dealt out into files of about 7 KB:

    bench/generate.py FOLDER...

Give folders of Markdown, reStructuredText or text that hold at least 70 MB between them, or the
sections will repeat. docs/speed.md names the ones behind its figures.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import GOLDSMITH, run, time_git

DOCUMENT_BYTES = 7000


def pieces(folders: list[Path], scratch: Path) -> list[str]:
    """The folders' text as Goldsmith stores it, which is valid Markdown, cut between blocks."""
    found: list[str] = []
    for number, folder in enumerate(folders):
        dataset = scratch / f"read-{number}"
        run([GOLDSMITH, "-d", dataset, "generate", folder, "--rows", "0"])
        for path in sorted((dataset / "corpus").rglob("*.txt")):
            found.extend(cut(path.read_text(encoding="utf-8")))
        shutil.rmtree(dataset)
    random.Random(0).shuffle(found)
    return found


def cut(text: str) -> Iterator[str]:
    title = text.partition("\n")[0]
    piece = ""
    for block in text.split("\n\n"):
        piece += block + "\n\n"
        if len(piece) >= DOCUMENT_BYTES * 0.95 and piece.count("```") % 2 == 0:
            if len(piece) < 2 * DOCUMENT_BYTES:
                yield piece
            piece = title + "\n\n"


def write_corpus(folder: Path, texts: list[str], documents: int) -> int:
    size = 0
    for number, text in zip(range(documents), itertools.cycle(texts)):
        path = folder / f"part-{number // 100}" / f"page-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        size += path.write_bytes(f"{text}Page {number}.\n".encode())
    return size


def measure(corpus: Path, rows: int, repeats: int, scratch: Path) -> tuple[float, float, int, int]:
    """Median seconds for git and for Goldsmith, taking turns; then peak memory and rows made."""
    floors, times, peak, made = [], [], 0, 0
    for _ in range(repeats):
        target = Path(tempfile.mkdtemp(dir=scratch))
        os.sync()
        floors.append(time_git(corpus, target / "git"))
        os.sync()
        seconds, memory, output = run(
            [GOLDSMITH, "-d", target / "golden", "generate", corpus, "--rows", str(rows), "--json"]
        )
        times.append(seconds)
        peak, made = max(peak, memory), json.loads(output)["rows"]
    return statistics.median(floors), statistics.median(times), peak, made


def main() -> None:
    parser = argparse.ArgumentParser(description="Times generate against git add and commit.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="write the corpora here, and leave them")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        texts = pieces(arguments.folders, scratch)
        print(f"{len(texts)} distinct documents\n")
        print("| Documents | MB | Rows | git | Goldsmith | Ratio | Peak memory |")
        print("|---|---|---|---|---|---|---|")
        for documents in (1000, 10000):
            corpus = (arguments.keep or scratch) / f"corpus-{documents}"
            size = write_corpus(corpus, texts, documents)
            floor, seconds, peak, rows = measure(corpus, 1000, arguments.repeats, scratch)
            print(
                f"| {documents:,} | {size / 1e6:.0f} | {rows:,} | {floor:.2f} s | {seconds:.2f} s "
                f"| {seconds / floor:.1f} | {peak} MB |"
            )


if __name__ == "__main__":
    main()
