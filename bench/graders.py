#!/usr/bin/env python3
"""Measures the graders against people's ratings of answers, in MTRAG's and BEGIN's formats.

    bench/graders.py FILE.jsonl [--every N] [OPTIONS OF goldsmith score]

AUC is the chance that an answer which people rated well scores above one that they did not.
"""

import argparse
import json
import re
import statistics
import tempfile
from pathlib import Path
from typing import Any

from timing import GOLDSMITH, run

Sample = tuple[dict[str, Any], dict[str, Any], dict[str, bool]]


def sample_of(record: dict[str, Any]) -> Sample:
    """The row, the result, and for each metric whether people thought well of the answer."""
    if "begin_label" in record:
        good = record["begin_label"] == "Fully attributable"
        row = {"question": record["message"], "evidence": [{"quote": record["knowledge"]}]}
        result = {"context": [record["knowledge"]], "answer": record["response"]}
        return row, result, {"faithfulness": good, "attribution_rate": good}
    rated = {k: statistics.median(map(int, v)) == 4 for k, v in record["human"].items() if v}
    *earlier, last = record["conversation"]
    history = [{"role": t["speaker"], "content": t["text"]} for t in earlier[-2:]]
    row = {"question": last["text"], "history": history, "answer": record["reference"]}
    result = {"context": [c["text"] for c in record["contexts"]], "answer": record["response"]}
    labels = {
        "faithfulness": rated["faithfulness"],
        "attribution_rate": rated["faithfulness"],
        "answer_relevancy": rated["appropriateness"],
    }
    # A reference graded against itself would flatter these two.
    if record["model_id"] != "reference":
        labels["completeness"] = rated["completeness"]
        labels["correctness"] = rated["completeness"] and rated["faithfulness"]
    return row, result, labels


def overlap(part: str, whole: str) -> float:
    words, known = re.findall(r"\w+", part.lower()), set(re.findall(r"\w+", whole.lower()))
    return sum(word in known for word in words) / max(len(words), 1)


def auc(pairs: list[tuple[float, bool]]) -> str:
    good, bad = ([score for score, label in pairs if label == side] for side in (True, False))
    wins = [(g > b) + (g == b) / 2 for g in good for b in bad]
    return f"{statistics.mean(wins):.2f}" if wins else "undefined"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the graders against people's ratings.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth answer")
    arguments, options = parser.parse_known_args()
    samples = [sample_of(json.loads(line)) for line in arguments.file.open()][:: arguments.every]

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        with (scratch / "rows").open("w") as rows, (scratch / "results").open("w") as results:
            for number, (row, result, _) in enumerate(samples):
                # Several answers have one question, so a turn keeps their rows apart.
                history = [{"role": "system", "content": f"Chat {number}"}, *row.get("history", [])]
                print(json.dumps({**row, "id": str(number), "history": history}), file=rows)
                print(json.dumps({**result, "id": str(number)}), file=results)
        goldsmith: list[str | Path] = [GOLDSMITH, "-d", scratch / "golden"]
        run([*goldsmith, "import", scratch / "rows", "--holdout-share", "0"])
        scores = json.loads(run([*goldsmith, "score", scratch / "results", "--json", *options])[2])
    if "rows" not in scores:
        raise SystemExit(f"Wrote {scores['requests_written']} requests.")

    values = {int(row["id"]): row["generation"] for row in scores["rows"]}
    for metric in dict.fromkeys(metric for _, _, labels in samples for metric in labels):
        labelled = [(n, *sample) for n, sample in enumerate(samples) if metric in sample[2]]
        graded = [entry for entry in labelled if metric in values[entry[0]]]
        plain = [
            (
                overlap(result["answer"], " ".join(result["context"]))
                if metric in ("faithfulness", "attribution_rate")
                else overlap(
                    row["question" if "relevancy" in metric else "answer"], result["answer"]
                ),
                labels[metric],
            )
            for _, row, result, labels in graded
        ]
        ours = [(values[number][metric], labels[metric]) for number, _, _, labels in graded]
        print(f"| {metric} | {len(graded)} of {len(labelled)} | {auc(ours)} | {auc(plain)} |")


if __name__ == "__main__":
    main()
