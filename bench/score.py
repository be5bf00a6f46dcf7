#!/usr/bin/env python3
"""Times `goldsmith score` against ir_measures and Ragas's model-free context metrics.

    bench/score.py PYTHON CORPUS

PYTHON has ir_measures, ragas and rapidfuzz. CORPUS is a folder of Markdown, for the text results.
"""

import json
import os
import random
import re
import statistics
import sys
import tempfile
from pathlib import Path

from timing import GOLDSMITH, run

MEASURES = "R@5 P@5 Success@5 nDCG@5 RR AP"
RAGAS = """
import asyncio, json, sys, time
from ragas import SingleTurnSample
from ragas.metrics import NonLLMContextPrecisionWithReference, NonLLMContextRecall

async def score():
    start = time.perf_counter()
    metrics = NonLLMContextRecall(), NonLLMContextPrecisionWithReference()
    for row, result in zip(*(map(json.loads, open(path)) for path in sys.argv[1:])):
        sample = SingleTurnSample(
            reference_contexts=[place["quote"] for place in row["evidence"]],
            retrieved_contexts=[item["text"] for item in result["retrieved"]],
        )
        for metric in metrics:
            await metric.single_turn_ascore(sample)
    print(time.perf_counter() - start)

asyncio.run(score())
"""


def time_goldsmith(rows: Path, results: Path) -> tuple[float, dict[str, float]]:
    goldsmith: list[str | Path] = [GOLDSMITH, "-d", rows.with_suffix(".golden")]
    run([*goldsmith, "import", rows, "--holdout-share", "0"])
    runs = [run([*goldsmith, "score", results, "--json"]) for _ in range(3)]
    return statistics.median(r[0] for r in runs), json.loads(runs[0][2])["retrieval"]


def rankings(python: str, scratch: Path, chance: random.Random) -> None:
    qrels, results = scratch / "qrels.txt", scratch / "run.txt"
    with qrels.open("w") as judged, results.open("w") as ranked:
        for query in range(5000):
            docs = chance.sample(range(1_000_000), 205)
            for doc in chance.sample(docs[:30] + docs[200:], 10):
                print(f"q{query} 0 d{doc} {chance.randint(1, 3)}", file=judged)
            for rank, doc in enumerate(docs[:200]):
                print(f"q{query} Q0 d{doc} {rank + 1} {30 - rank / 7:.4f} bench", file=ranked)
    seconds, ours = time_goldsmith(qrels, results)
    runs = [run([python, "-m", "ir_measures", qrels, results, MEASURES]) for _ in range(3)]
    theirs = [line.split()[1] for line in runs[0][2].decode().splitlines()]
    assert theirs == [f"{value:.4f}" for value in ours.values()][: len(theirs)], (theirs, ours)
    peer = statistics.median(r[0] for r in runs)
    print(f"| 5,000 queries of 200 | {seconds:.2f} s | {peer:.2f} s | {peer / seconds:.1f} |")


def texts(python: str, corpus: Path, scratch: Path, chance: random.Random) -> None:
    whole = "\n".join(path.read_text() for path in sorted(corpus.rglob("*.md")))
    chunks = [whole[start : start + 1000] for start in range(0, len(whole), 1000)]
    facts = [(c, s) for c in chunks for s in re.findall(r"[A-Z][\w ,'-]{50,200}\.", c)]
    rows, results = scratch / "rows.jsonl", scratch / "results.jsonl"
    with rows.open("w") as asked, results.open("w") as answered:
        for number in range(10_000):
            chunk, quote = chance.choice(facts)
            row = {"id": str(number), "question": f"Fact {number}?", "evidence": [{"quote": quote}]}
            print(json.dumps(row), file=asked)
            found = [
                {"text": text} for text in chance.sample([chunk, *chance.sample(chunks, 11)], 10)
            ]
            print(json.dumps({"id": str(number), "retrieved": found}), file=answered)
    seconds, _ = time_goldsmith(rows, results)
    os.environ["RAGAS_DO_NOT_TRACK"] = "true"
    peer = float(run([python, "-c", RAGAS, rows, results])[2])
    print(f"| 10,000 results of 10 texts | {seconds:.2f} s | {peer:.2f} s | {peer / seconds:.1f} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        rankings(sys.argv[1], Path(scratch), random.Random(0))
        texts(sys.argv[1], Path(sys.argv[2]), Path(scratch), random.Random(0))


if __name__ == "__main__":
    main()
