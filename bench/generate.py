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
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

GOLDSMITH = Path(__file__).resolve().parent.parent / "build" / "goldsmith"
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


def run(command: list[str | Path]) -> tuple[float, int, bytes]:
    """Returns the seconds taken, the peak memory in MB and the output."""
    with tempfile.NamedTemporaryFile() as memory:
        start = time.perf_counter()
        # A child of this process would inherit its peak, so GNU time measures instead.
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", "-o", memory.name, *command],
            capture_output=True,
            check=True,
        )
        return time.perf_counter() - start, int(memory.read()) // 1024, done.stdout


def time_git(corpus: Path, repository: Path) -> float:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost", "-c", "gc.auto=0"]
    git: list[str | Path] = ["git", *identity, "--git-dir", repository, "--work-tree", corpus]
    run([*git, "init", "-q"])
    return run([*git, "add", "-A"])[0] + run([*git, "commit", "-qm", "Add"])[0]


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
