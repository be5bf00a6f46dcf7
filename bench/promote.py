#!/usr/bin/env python3
"""Times `goldsmith promote` and `trend` on OTLP lines, against `jq -c .` on the same file.

The traces have OpenInference's attributes, five passages of CORPUS each, and a question and an
answer of their own. One in 50 has negative feedback, which arrives a batch later.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from timing import GOLDSMITH, run


def passages_of(corpus: Path) -> list[tuple[str, str]]:
    passages = []
    for path in sorted(corpus.rglob("*.md")):
        text = ""
        for paragraph in path.read_text(errors="replace").split("\n\n"):
            text += paragraph[:1000] + "\n\n"
            if len(text) > 600 and len(text.split()) > 30:
                passages.append((path.name, text.strip()))
                text = ""
    return passages


def spans_of(number: int, passages: list[tuple[str, str]], dice: random.Random) -> Iterator[Any]:
    def span(step: int, attributes: dict[str, str]) -> dict[str, Any]:
        return {
            "traceId": f"{number:032x}",
            "spanId": f"{number * 4 + step:016x}",
            "parentSpanId": f"{number * 4:016x}" if step else "",
            "name": ["query", "retrieve", "chat", "feedback"][step],
            "startTimeUnixNano": str((1_800_000_000 + number * 5 + step) * 10**9),
            "attributes": [{"key": k, "value": {"stringValue": v}} for k, v in attributes.items()],
        }

    found = dice.sample(passages, 5)
    words = found[0][1].split()
    start = dice.randrange(len(words) - 25)
    question = "What about " + " ".join(words[start : start + 7]) + "?"
    answer = " ".join(words[start : start + 25])
    search = {"openinference.span.kind": "RETRIEVER", "input.value": question}
    for rank, (name, text) in enumerate(found):
        search[f"retrieval.documents.{rank}.document.content"] = text
        search[f"retrieval.documents.{rank}.document.metadata"] = json.dumps({"source": name})
    yield span(1, search)
    prompt = "\n\n".join(["Answer from these passages.", *(text for _, text in found), question])
    call = {"openinference.span.kind": "LLM", "llm.model_name": "small"}
    for side, role, content in (("input", "user", prompt), ("output", "assistant", answer)):
        call[f"llm.{side}_messages.0.message.role"] = role
        call[f"llm.{side}_messages.0.message.content"] = content
    yield span(2, call)
    user = {"user.id": f"u{dice.randrange(9999)}", "session.id": f"s{number // 3}"}
    yield span(0, {"input.value": question, "output.value": answer, **user})
    if number % 50 == 0:
        yield span(
            3,
            {"annotations.0.annotation.name": "feedback", "annotations.0.annotation.label": "down"},
        )


def write_traces(file: Path, corpus: Path, megabytes: int) -> None:
    passages, dice = passages_of(corpus), random.Random(0)
    waiting: list[Any] = []
    number = 0
    with open(file, "w") as out:
        while out.tell() < megabytes * 10**6:
            while len(waiting) < 100:
                waiting += spans_of(number := number + 1, passages, dice)
            dice.shuffle(waiting)
            print(
                json.dumps(
                    {"resourceSpans": [{"scopeSpans": [{"spans": waiting[50:]}]}]},
                    separators=(",", ":"),
                ),
                file=out,
            )
            del waiting[50:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of Markdown")
    parser.add_argument("--megabytes", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        traces = Path(name) / "traces.jsonl"
        goldsmith: list[str | Path] = [GOLDSMITH, "-d", Path(name) / "golden"]
        write_traces(traces, arguments.corpus, arguments.megabytes)
        run([*goldsmith, "generate", arguments.corpus])
        floor = run(["sh", "-c", 'jq -c . "$0" > /dev/null', traces])[0]
        print(f"jq -c .: {floor:.1f} s")
        for command in (["promote", "--yes"], ["trend"]):
            seconds, memory, output = run([*goldsmith, *command, traces, "--json"])
            count = json.loads(output)["traces"]
            print(
                f"{command[0]}: {count} traces, {seconds:.1f} s ({seconds / floor:.2f} of jq), {memory} MB"
            )


if __name__ == "__main__":
    main()
