#!/usr/bin/env python3
"""Simulates weeks of traffic to the example application, and checks what `goldsmith trend` says.

Every run has a background of failures, a mix of questions that drifts from day to day, and harmless
changes. In half of the runs, one more change makes a further part of the traffic fail.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from timing import GOLDSMITH, ROOT

sys.path.append(str(ROOT / "examples"))
from rag_app import Application  # noqa: E402

DAY = 86400
START = 1_800_000_000
FAULTS = {
    "index_version": "retriever",
    "embedding_model": "retriever",
    "chunker": "retriever",
    "prompt_version": "answers",
    "model": "answers",
    "event": "answers",
}
Replies = dict[str | None, list[dict[str, Any]]]


def goldsmith(folder: Path, *arguments: str) -> Any:
    command = [str(GOLDSMITH), "-d", "golden", *arguments, "--json"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)


def replies_of(folder: Path) -> Replies:
    corpus = ROOT / "examples" / "corpus"
    goldsmith(folder, "generate", str(corpus), "--holdout-share", "0")
    rows = goldsmith(folder, "export")
    replies: Replies = {}
    for fault in (None, "retriever", "answers"):
        application = Application(corpus, fault)
        replies[fault] = []
        for row in rows:
            reply = application.reply(row)
            trace = {"retrieved": reply["retrieved"][:3], "answer": reply["answer"]}
            replies[fault].append({"question": row["question"], **trace})
    return replies


def simulate(seed: int, cause: str | None, harm: float, replies: Replies, folder: Path) -> Any:
    dice = random.Random(seed)
    days, daily = dice.randint(14, 30), dice.randint(30, 80)
    # Two harmless changes and the third, at least two days apart.
    moments = dice.sample(range(3, days - 2, 3), 3)
    others = dice.sample([name for name in FAULTS if name != cause], 3)
    changes = {
        n: START + (d + dice.random()) * DAY for n, d in zip([cause or others[2], *others], moments)
    }
    background = dice.uniform(0.02, 0.08)
    with open(folder / "log.jsonl", "w") as log:
        for day in range(days):
            weights = [dice.lognormvariate(0, 1) for _ in replies[None]]
            for question in dice.choices(range(len(weights)), weights, k=daily):
                time = START + (day + dice.random()) * DAY
                fault = (
                    dice.choice(["retriever", "answers"]) if dice.random() < background else None
                )
                if cause and time > changes[cause] and dice.random() < harm:
                    fault = FAULTS[cause]
                config = {
                    n: "new" if time > changes.get(n, time) else "old"
                    for n in FAULTS
                    if n != "event"
                }
                print(
                    json.dumps({**replies[fault][question], "timestamp": time, "config": config}),
                    file=log,
                )
    events = [{"time": changes["event"], "description": "event"}] if "event" in changes else []
    (folder / "events.json").write_text(json.dumps(events))
    return goldsmith(folder, "trend", "log.jsonl", "--events", "events.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--harm", type=float, default=0.3, help="the share that the cause spoils")
    arguments = parser.parse_args()
    named = alarms = 0
    with tempfile.TemporaryDirectory() as name:
        replies = replies_of(Path(name))
        for seed in range(arguments.seed, arguments.seed + arguments.runs):
            cause = list(FAULTS)[seed % len(FAULTS)]
            report = simulate(seed, cause, arguments.harm, replies, Path(name))
            first = [s["causes"][0] for s in report["shifts"] if s["slide"] and s["causes"]]
            named += {change.get("setting", "event") for change in first} == {cause}
            alarms += simulate(-seed - 1, None, 0, replies, Path(name))["slide"]
    print(f"Named the planted cause: {named} of {arguments.runs}")
    print(f"Alarms without a cause: {alarms} of {arguments.runs}")


if __name__ == "__main__":
    main()
