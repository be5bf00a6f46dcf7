#!/usr/bin/env python3
"""Times import, export, edit and diff at 2,000 and 200,000 rows of about 700 bytes.

    bench/dataset.py [--shape natural|templated|few-words]

The floor is a plain `git add` and `git commit` of the same file, plus loading its lines into one
SQLite table. Everything is timed by turns, in one run.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from timing import GOLDSMITH, run, time_git

OPENINGS = ["What is the", "How do I", "When does the", "Who can", "Why is the", "Where are the"]


def write_rows(path: Path, count: int, shape: str) -> None:
    """Words follow Zipf's law. The other shapes are the near-duplicate index's hard cases."""
    chance = random.Random(count)
    letters = "eeeeetttaaaooiinnsshhrrddllcumwfgypbvk"
    size = 300 if shape == "few-words" else 50_000
    vocabulary = ["".join(chance.choices(letters, k=chance.randint(4, 10))) for _ in range(size)]
    weights = list(itertools.accumulate(1 / (rank + 30) for rank in range(size)))

    def words(count: int) -> str:
        return " ".join(chance.choices(vocabulary, cum_weights=weights, k=count))

    with path.open("w") as file:
        for number in range(count):
            if shape == "templated":
                question = f"What is the warranty period of the {words(1)} pump, model {number}?"
            else:
                question = f"{chance.choice(OPENINGS)} {words(chance.randint(5, 9))}?"
            start = chance.randrange(20_000)
            quote = words(32) + "."
            place = {"doc": f"manual/{number % 5000}.md", "start": start, "end": start + len(quote)}
            row = {
                "id": f"row-{number}",
                "kind": "factual",
                "question": question,
                "answer": words(22) + ".",
                "evidence": [{**place, "quote": quote}],
                "topic": vocabulary[number % 40],
                "tags": ["bench"],
            }
            print(json.dumps(row), file=file)


def time_sqlite(rows: Path, database: Path) -> float:
    start = time.perf_counter()
    with sqlite3.connect(database) as connection, rows.open() as lines:
        connection.execute("CREATE TABLE rows(json TEXT)")
        connection.executemany("INSERT INTO rows VALUES (?)", ((line,) for line in lines))
    return time.perf_counter() - start


def measure(rows: Path, scratch: Path, times: dict[str, list[float]]) -> None:
    scratch.mkdir()
    goldsmith: list[str | Path] = [GOLDSMITH, "-d", scratch / "golden"]
    os.sync()
    floor = time_git(rows.parent, scratch / "git") + time_sqlite(rows, scratch / "floor.sqlite")
    times["floor"].append(floor)
    os.sync()
    seconds, memory, output = run([*goldsmith, "import", rows, "--json"])
    times["import"].append(seconds)
    times["memory"].append(memory)
    times["share"].append(json.loads(output)["holdout_rows"] / json.loads(output)["rows"])
    times["export"].append(run([*goldsmith, "export", "-o", scratch / "tuning.jsonl"])[0])
    os.sync()
    for number in range(1000, 1005):
        times["edit"].append(run([*goldsmith, "edit", f"row-{number}", "--set", "answer=No."])[0])
        times["diff"].append(run([*goldsmith, "diff", "HEAD~1", "HEAD"])[0])
    shutil.rmtree(scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description="Times import, export, edit and diff.")
    parser.add_argument("--shape", choices=["natural", "templated", "few-words"], default="natural")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="write the input files here, and leave them")
    arguments = parser.parse_args()

    print("| Rows | MB | Holdout | Floor | Import | Peak memory | Export | Edit | Diff |")
    print("|---|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for count in (2_000, 200_000):
            rows = (arguments.keep or Path(name)) / f"{arguments.shape}-{count}" / "rows.jsonl"
            if not rows.exists():
                rows.parent.mkdir(parents=True)
                write_rows(rows, count, arguments.shape)
            times: dict[str, list[float]] = defaultdict(list)
            for _ in range(arguments.repeats):
                measure(rows, Path(name) / "scratch", times)
            at = {key: statistics.median(values) for key, values in times.items()}
            print(
                f"| {count:,} | {rows.stat().st_size / 1e6:.0f} | {at['share']:.1%} "
                f"| {at['floor']:.2f} s | {at['import']:.2f} s ({at['import'] / at['floor']:.2f}) "
                f"| {max(times['memory']):.0f} MB "
                f"| {at['export']:.2f} s ({at['export'] / at['floor']:.2f}) "
                f"| {at['edit'] * 1000:.0f} ms | {at['diff'] * 1000:.0f} ms |"
            )


if __name__ == "__main__":
    main()
