#!/usr/bin/env python3
"""Times every command, with its peak memory, at a usual size, a large one, and in awkward shapes.

    bench/everything.py CORPUS [PART...]

CORPUS holds 10,000 Markdown files, as `bench/generate.py --keep` leaves. The parts are usual, large,
million, shapes and peers; all but million by default. Peers are found on the PATH.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import inputs
import peers
from review import Dataset, time_page
from timing import GOLDSMITH, ROOT, run


def measure(
    label: str, *arguments: str, python: Callable[[Dataset], object] | None = None
) -> bytes:
    seconds, memory, output = run([GOLDSMITH, *arguments], codes=(0, 1))
    through = ""
    if python:
        start = time.perf_counter()
        python(Dataset("golden"))
        through = f"{time.perf_counter() - start:.2f} s"
    print(f"| {label} | {seconds:.2f} s | {memory} MB | {through} |", flush=True)
    return output


def every_command(corpus: Path, documents: int, rows: int) -> None:
    inputs.copy_documents(corpus, documents)
    measure("generate", "generate", "docs", "--rows", "1000")
    inputs.write_rows(rows)
    measure("import", "import", "rows.jsonl")
    measure("import CSV, to a full dataset", "import", "more.csv")
    measure("add", "add", "Why one?", "--answer", "So.", python=lambda d: d.add("Why two?", "So."))
    measure(
        "edit",
        "edit",
        "row-7",
        "--set",
        "answer=No.",
        python=lambda d: d.edit("row-8", set={"answer": "No."}),
    )
    for words in (
        "diff",
        "show row-7",
        "log",
        "log row-7",
        "status",
        "revert",
        "stats",
        "topics",
        "list",
        "leaks",
        "verify",
    ):
        measure(words.replace("row-7", "ID"), *words.split())
    inputs.edit_by_hand()
    measure("commit", "commit")
    measure("export", "export", "-o", "tuning.jsonl", python=lambda d: sum(1 for _ in d.rows()))
    measure("export --where, first", "export", "--where", "kind = 'list'", "-o", "some.jsonl")
    measure("export --format ragas", "export", "--format", "ragas", "-o", "ragas.jsonl")
    measure("leaks FILE", "leaks", "tuning.jsonl")
    measure("freeze", "freeze", "v1", "--allow-draft")
    measure("releases", "releases")
    measure("export --release", "export", "--release", "v1", "-o", "release.jsonl")
    echo = """sed -u 's/"question"/"answer"/'"""
    measure(
        "run --release",
        "run",
        "--release",
        "v1",
        "--command",
        echo,
        python=lambda d: d.run(lambda question: question, release="v1"),
    )
    inputs.write_results()
    measure(
        "score --release",
        "score",
        "results.jsonl",
        "--release",
        "v1",
        python=lambda d: d.score("results.jsonl", release="v1"),
    )
    measure("gate --release", "gate", "results.jsonl", "--release", "v1")
    measure("trend, a trace for 10 rows", "trend", "traces.jsonl")
    measure(
        "promote", "promote", "traces.jsonl", "--yes", python=lambda d: d.promote("traces.jsonl")
    )
    measure(
        "review --out, 500 rows", "review", "--holdout", "--sample", "500", "--out", "sheet.xlsx"
    )
    measure("review --in", "review", "--in", "sheet.xlsx")
    inputs.change_documents()
    measure("refresh, 1 document in 20", "refresh", "docs")
    measure("generate, to a full dataset", "generate", "docs", "--rows", "100")
    for name, milliseconds in time_page(Path("golden")).items():
        print(f"| page: {name} | {milliseconds:.1f} ms | | |")


def shapes(corpus: Path) -> None:
    for label, write in (
        ("one document of 50 MB", inputs.write_huge),
        ("50,000 tiny documents", inputs.write_tiny),
    ):
        write(corpus)
        measure(f"generate, {label}", "generate", "docs", "--rows", "1000")
        id = json.loads(measure("  export", "export").splitlines()[0])["id"]
        measure("  edit", "edit", id, "--set", "status=approved")
        measure("  verify", "verify")
        measure("  freeze", "freeze", "v1", "--allow-draft")
        measure("  refresh", "refresh", "docs")
        for folder in ("docs", "golden"):
            shutil.rmtree(folder)
    inputs.write_alike(200_000)
    measure("import, 200,000 near-identical questions", "import", "rows.jsonl")
    measure("  export", "export", "-o", "tuning.jsonl")
    measure("  freeze", "freeze", "v1", "--allow-draft")
    shutil.rmtree("golden")
    inputs.write_history(5000)
    for words in (
        "export",
        "export",
        "log",
        "log row-7",
        "edit row-7 --set answer=No.",
        "diff HEAD~4000",
        "verify",
        "freeze v1 --allow-draft",
        "revert HEAD~",
    ):
        measure(f"5,000 commits: {words.split(' --')[0]}", *words.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("parts", nargs="*", default=["usual", "large", "shapes", "peers"])
    arguments = parser.parse_args()
    corpus = arguments.corpus.resolve()
    parts: dict[str, Callable[[], None]] = {
        "usual": lambda: every_command(corpus, 1000, 2000),
        "large": lambda: every_command(corpus, 10_000, 200_000),
        "million": lambda: every_command(corpus, 10_000, 1_000_000),
        "shapes": lambda: shapes(corpus),
        "peers": peers.compare,
    }
    for name in arguments.parts:
        print(f"\n{name}\n\n| Command | Time | Peak memory | Through Python |\n|---|---|---|---|")
        with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder, chdir(folder):
            parts.get(name, lambda: sys.exit(f"there is no part '{name}'"))()


if __name__ == "__main__":
    main()
