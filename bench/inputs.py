"""Writes what everything.py times, in the current folder."""

import csv
import json
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dataset import OPENINGS
from dataset import write_rows as write_invented_rows
from timing import GOLDSMITH, run


def copy_documents(corpus: Path, count: int) -> None:
    for path in sorted(corpus.rglob("*.md"))[:count]:
        Path("docs", path.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, Path("docs", path.parent.name))


def _rows(count: int, dice: random.Random) -> Iterator[dict[str, Any]]:
    """Each quotes a stretch of a stored document, and asks in some of its words and a few others."""
    texts = {
        str(p.relative_to("golden/corpus"))[:-4]: p.read_text()
        for p in sorted(Path("golden/corpus").rglob("*.txt"))
    }
    names = list(texts)
    while count > 0:
        text = texts[doc := dice.choice(names)]
        start = dice.randrange(max(1, len(text) - 60))
        words = re.findall(r"[A-Za-z]{3,}", text[max(0, start - 300) : start + 400])
        if len(words) >= 30:
            count -= 1
            place = {
                "doc": doc,
                "start": start,
                "end": start + 60,
                "quote": text[start : start + 60],
            }
            yield {
                "question": f"{dice.choice(OPENINGS)} {' '.join(dice.sample(words, 7)).lower()}?",
                "answer": " ".join(words[-20:]),
                "evidence": [place],
            }


def write_rows(count: int) -> None:
    dice = random.Random(count)
    with open("rows.jsonl", "w") as lines, open("traces.jsonl", "w") as traces:
        for number, row in enumerate(_rows(count, dice)):
            print(json.dumps({"id": f"row-{number}", "kind": "factual", **row}), file=lines)
        for number, row in enumerate(_rows(count // 10, dice)):
            more = {
                "retrieved": [row["answer"]],
                "timestamp": 1_800_000_000 + 60 * number,
                "feedback": int(number % 20 > 0),
            }
            print(
                json.dumps({"question": row["question"], "answer": row["answer"], **more}),
                file=traces,
            )
    with open("more.csv", "w", newline="") as table:
        csv.writer(table).writerows(
            [
                ("question", "answer"),
                *((r["question"], r["answer"]) for r in _rows(count // 10, dice)),
            ]
        )


def write_results() -> None:
    with open("release.jsonl") as rows, open("results.jsonl", "w") as results:
        for row in map(json.loads, rows):
            found = [{"doc": place["doc"], "text": place["quote"]} for place in row["evidence"]]
            print(
                json.dumps({"id": row["id"], "retrieved": found, "answer": row["answer"]}),
                file=results,
            )


def edit_by_hand() -> None:
    path = min(Path("golden/rows").iterdir(), key=lambda path: -path.stat().st_size)
    path.write_text(path.read_text().replace('"must_pass": false', '"must_pass": true', 1))


def change_documents() -> None:
    for path in sorted(Path("docs").rglob("*.md"))[::20]:
        path.write_text("A new opening.\n\n" + path.read_text().replace(" the ", " this ", 5))


def write_huge(corpus: Path) -> None:
    Path("docs").mkdir()
    Path("docs/all.md").write_text(
        "\n".join(path.read_text() for path in sorted(corpus.rglob("*.md"))[:7150])
    )


def write_tiny(corpus: Path) -> None:
    Path("docs").mkdir()
    paragraphs = (
        text
        for path in sorted(corpus.rglob("*.md"))
        for text in path.read_text().split("\n\n")
        if 100 < len(text) < 400 and "```" not in text
    )
    for number, text in zip(range(50_000), paragraphs):
        Path(f"docs/note-{number}.md").write_text(text)


def write_alike(count: int) -> None:
    write_invented_rows(Path("rows.jsonl"), count, "templated")


def write_history(commits: int) -> None:
    """Each commit changes one row's answer, in a dataset of 2,000."""
    write_invented_rows(Path("rows.jsonl"), 2000, "natural")
    run([GOLDSMITH, "import", "rows.jsonl"])
    files = {
        path.name: path.read_bytes().split(b'"answer": "') for path in Path("golden/rows").iterdir()
    }
    dice = random.Random(0)
    with subprocess.Popen(
        ["git", "-C", "golden", "-c", "core.compression=1", "fast-import", "--quiet"],
        stdin=subprocess.PIPE,
    ) as git:
        assert git.stdin is not None
        for number in range(commits):
            name = sorted(files)[number * len(files) // commits]
            at = dice.randrange(1, len(files[name]))
            files[name][at] = b"x" + files[name][at]
            content = b'"answer": "'.join(files[name])
            parent = "" if number else "from refs/heads/main^0\n"
            header = f"commit refs/heads/main\ncommitter bench <bench@localhost> {1_800_000_000 + number} +0000\ndata 4\nEdit\n{parent}M 644 inline rows/{name}\ndata {len(content)}\n"
            git.stdin.write(header.encode() + content)
    run(["git", "-C", "golden", "reset", "--hard"])
