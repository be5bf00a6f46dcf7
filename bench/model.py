#!/usr/bin/env python3
"""Costs and times `goldsmith generate --model` against a loopback mock, with peers beside it.

    bench/model.py CORPUS [--ragas PYTHON] [--deepeval PYTHON]

CORPUS is a folder of at least 5,000 Markdown files, as `bench/generate.py --keep` leaves. PYTHON is
an interpreter that has what ragas_generate.py or deepeval_generate.py needs.
"""

import argparse
import importlib
import json
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import ragas_replies
from timing import GOLDSMITH, run

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "support"))
mock_model = importlib.import_module("mock_model")

ROWS = 100
IN_FLIGHT = 16
REPLY_SECONDS = 0.2


def fitting(schema: dict[str, Any], root: dict[str, Any]) -> Any:
    """A value of the schema, for DeepEval. Its scores are perfect, so nothing is tried twice."""
    if "$ref" in schema:
        return fitting(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if schema.get("type") == "object":
        return {name: fitting(part, root) for name, part in schema["properties"].items()}
    if schema.get("type") == "array":
        return [fitting(schema["items"], root)] * 2
    return {"string": "What does this passage say?", "number": 1.0}.get(schema.get("type", ""))


class Mock:
    """One server for both tools. It counts what they send."""

    def __init__(self) -> None:
        self.sizes: list[int] = []
        self.url = f"http://127.0.0.1:{mock_model.Server(self.respond).server_port}/v1"

    def respond(self, handler: Any, body: dict[str, Any]) -> dict[str, Any]:
        if handler.path.endswith("/embeddings"):
            texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
            prompt = "".join(texts)
            vectors = enumerate(map(ragas_replies.embedding, texts))
            reply = {"data": [{"index": i, "embedding": vector} for i, vector in vectors]}
        else:
            contents = [message["content"] for message in body["messages"]]
            prompt = "".join(c if isinstance(c, str) else c[0]["text"] for c in contents)
            if body["model"] == "for-goldsmith":
                text = mock_model.play(prompt)
            elif body["model"] == "gpt-4.1":
                asked = body.get("response_format", {}).get("json_schema", {})
                schema = asked.get("schema", {"type": "string"})
                text = json.dumps(fitting(schema, schema))
            else:
                text = ragas_replies.chat_reply(body)
            reply = mock_model.envelope(handler.path, prompt, text)
        self.sizes.append(len(prompt))
        return {"body": reply, "delay": REPLY_SECONDS}

    def report(self, tool: str, documents: int, rows: int, seconds: float) -> None:
        calls, waiting = len(self.sizes), len(self.sizes) * REPLY_SECONDS / IN_FLIGHT
        print(
            f"| {tool} | {documents:,} | {rows} | {calls / rows:.2f} | {sum(self.sizes) // rows:,} "
            f"| {seconds:.2f} s | {waiting:.2f} s |",
            flush=True,
        )


def first_documents(corpus: Path, count: int, scratch: Path) -> Path:
    folder = scratch / f"first-{count}"
    folder.mkdir()
    for path in sorted(corpus.rglob("*.md"))[:count]:
        shutil.copy(path, folder)
    return folder


def time_goldsmith(mock: Mock, folder: Path, scratch: Path) -> tuple[float, int]:
    mock.sizes.clear()
    os.sync()
    dataset = tempfile.mkdtemp(dir=scratch)
    options = ["--model", "openai:for-goldsmith", "--base-url", mock.url, "--json"]
    counts = ["--rows", str(ROWS), "--concurrency", str(IN_FLIGHT)]
    seconds, _, output = run([GOLDSMITH, "-d", dataset, "generate", folder, *options, *counts])
    return seconds, json.loads(output)["rows"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Costs and times generate --model.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--deepeval", type=Path, metavar="PYTHON")
    parser.add_argument("--ragas", type=Path, metavar="PYTHON")
    arguments = parser.parse_args()
    os.environ.pop("OPENAI_API_KEY", None)
    mock = Mock()

    print("| Tool | Documents | Rows | Calls a row | Characters a row | Time | Pure waiting |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for documents in (50, 500, 5000):
            folder = first_documents(arguments.corpus, documents, scratch)
            runs = [time_goldsmith(mock, folder, scratch) for _ in range(3)]
            mock.report("Goldsmith", documents, runs[0][1], statistics.median(r[0] for r in runs))
        for tool, python, documents in (
            ("DeepEval", arguments.deepeval, 50),
            ("Ragas", arguments.ragas, 500),
        ):
            if python:
                mock.sizes.clear()
                driver = Path(__file__).with_name(f"{tool.lower()}_generate.py")
                job = [scratch / f"first-{documents}", mock.url, str(ROWS), str(IN_FLIGHT)]
                seconds, _, output = run([python, driver, *map(str, job)])
                mock.report(tool, documents, int(output.split()[-1]), seconds)


if __name__ == "__main__":
    main()
