#!/usr/bin/env python3
"""Checks that scores mean what they say. docs/scoring.md has the figures.

bench/score_quality.py chunkers CORPUS...   recall of a perfect retriever over the raw files
bench/score_quality.py blame CORPUS...      blame for each fault of examples/rag_app.py
bench/score_quality.py trec FOLDER          agreement with trec_eval's own test outputs
"""

import csv
import json
import re
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from timing import GOLDSMITH, run

APPLICATION = Path(__file__).resolve().parent.parent / "examples" / "rag_app.py"
BLAMES = {"context": "assembly", "answers": "generation", "numbers": "generation"}
TREC_NAMES = {"recall": "recall", "P": "precision", "success": "hit_rate", "ndcg_cut": "ndcg"}


def windows(size: int, step: int) -> Callable[[str], list[str]]:
    return lambda text: [text[start : start + size] for start in range(0, len(text), step)]


def word_windows(text: str) -> list[str]:
    words = text.split()
    return [" ".join(words[start : start + 100]) for start in range(0, len(words), 80)]


CHUNKERS: dict[str, Callable[[str], list[str]]] = {
    "200 characters": windows(200, 200),
    "1,000 with overlap": windows(1000, 800),
    "100 words": word_windows,
    "paragraphs": lambda text: re.split(r"\n\s*\n", text),
    "sentences": lambda text: re.split(r"(?<=[.!?])\s+", text),
}


def goldsmith(scratch: Path, *arguments: str | Path) -> Any:
    return json.loads(run([GOLDSMITH, "-d", scratch / "golden", *arguments, "--json"])[2])


def generate(scratch: Path, corpus: Path) -> list[dict[str, Any]]:
    goldsmith(scratch, "generate", corpus, "--rows", "400", "--holdout-share", "0")
    return [row for row in goldsmith(scratch, "export") if "planted" not in row]


def chunkers(scratch: Path, corpus: Path) -> None:
    """A perfect retriever gives every chunk of the right files. The control gives other files'."""
    rows = [row for row in generate(scratch, corpus) if row["evidence"]]
    everywhere = sorted({place["doc"] for row in rows for place in row["evidence"]})

    def recall(chunker: Callable[[str], list[str]], is_control: bool) -> float:
        with (scratch / "results.jsonl").open("w") as results:
            for number, row in enumerate(rows):
                docs = {place["doc"] for place in row["evidence"]}
                if is_control:
                    others = sorted(set(everywhere) - {p["doc"] for p in places_of(row)})
                    docs = {others[number % len(others)]} if others else set()
                texts = [t for doc in sorted(docs) for t in chunker((corpus / doc).read_text())]
                retrieved = [{"text": text} for text in texts]
                print(json.dumps({"id": row["id"], "retrieved": retrieved}), file=results)
        scores = goldsmith(scratch, "score", scratch / "results.jsonl", "--k", "100000")
        return float(scores["retrieval"]["recall@100000"])

    figures = [f"{recall(chunker, False):.3f}" for chunker in CHUNKERS.values()]
    control = max(recall(chunker, True) for chunker in CHUNKERS.values())
    print(f"| {corpus.name} | {len(rows)} | {' | '.join(figures)} | {control:.3f} |")


def places_of(row: dict[str, Any]) -> list[dict[str, Any]]:
    return [*row["evidence"], *row.get("also_answered_by", [])]


def blame(scratch: Path, corpus: Path) -> None:
    """A fault breaks a row if the row passes without it, and fails with it."""
    answerable = {row["id"] for row in generate(scratch, corpus) if row["evidence"]}

    def blames(*fault: str) -> dict[str, str]:
        command = shlex.join([sys.executable, str(APPLICATION), str(corpus), *fault])
        results = scratch / "results.jsonl"
        goldsmith(scratch, "run", "--command", command, "--concurrency", "2", "-o", results)
        return {row["id"]: row["blame"] for row in goldsmith(scratch, "score", results)["rows"]}

    healthy = [row for row, stage in blames().items() if stage == "none" and row in answerable]
    cells = []
    for fault in ("retriever", "ranking", "context", "answers", "numbers"):
        now = blames("--break", fault)
        broken = [now[row] for row in healthy if now[row] != "none"]
        stage = BLAMES.get(fault, "retrieval" if fault == "retriever" else fault)
        cells.append(f"{broken.count(stage)}/{len(broken)}")
    print(f"| {corpus.name} | {len(healthy)} of {len(answerable)} | {' | '.join(cells)} |")


def trec(scratch: Path, folder: Path) -> None:
    for case in csv.DictReader((folder / "cases.tsv").open(), delimiter="\t"):
        home = scratch / case["expected"]
        goldsmith(home, "import", folder / case["qrels"], "--holdout-share", "0")
        level = re.search(r"-l(\d+)", case["options"])
        options = [
            "--k",
            "5,1,10,15,20,30,100,200,500,1000",
            "--min-grade",
            level[1] if level else "1",
        ]
        scores = goldsmith(home, "score", folder / case["run"], *options)
        ours = {"all": scores["retrieval"], **{r["id"]: r["retrieval"] for r in scores["rows"]}}
        agree = []
        for name, query, value in (line.split()[:3] for line in (folder / case["expected"]).open()):
            family, _, cut = name.rpartition("_")
            metric = f"{TREC_NAMES[family]}@{cut}" if family in TREC_NAMES else name
            metric = metric.replace("recip_rank", "mrr")
            if metric in ours.get(query, {}):
                agree.append(abs(ours[query][metric] - float(value)) <= 0.00005001)
        print(f"{case['expected']}: {sum(agree)} of {len(agree)} figures agree to four decimals")


def main() -> None:
    check = {"chunkers": chunkers, "blame": blame, "trec": trec}[sys.argv[1]]
    for folder in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch), Path(folder))


if __name__ == "__main__":
    main()
