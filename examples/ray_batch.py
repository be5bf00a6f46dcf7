#!/usr/bin/env python3
"""Answers a --batch-out file on a Ray cluster, against OpenAI-compatible servers.

    goldsmith generate docs/ --model openai:NAME --batch-out requests.jsonl
    examples/ray_batch.py requests.jsonl answers.jsonl http://gpu-1:8000 http://gpu-2:8000
    goldsmith generate docs/ --model openai:NAME --batch-out requests.jsonl --batch-in answers.jsonl

It needs `ray[data]`, and joins the cluster in RAY_ADDRESS or else starts a local one. A request that
fails is recorded as failed, and Goldsmith asks it again in the next round.
"""

import argparse
import json
import os
import random
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import ray

IN_FLIGHT = 16  # For each worker.


class Worker:
    def __init__(self, servers: list[str], key: str) -> None:
        self.servers = [server.rstrip("/").removesuffix("/v1") for server in servers]
        self.headers = {"Content-Type": "application/json"}
        if key:
            self.headers["Authorization"] = f"Bearer {key}"

    def answer(self, line: str) -> str:
        request = json.loads(line)
        outcome: dict[str, Any] = {}
        for server in random.sample(self.servers, len(self.servers)):
            post = urllib.request.Request(
                server + request["url"], json.dumps(request["body"]).encode(), self.headers
            )
            try:
                with urllib.request.urlopen(post, timeout=600) as response:
                    outcome = {"response": {"status_code": 200, "body": json.load(response)}}
                break
            except (OSError, ValueError) as error:
                outcome = {"response": None, "error": {"message": str(error)}}
        return json.dumps({"custom_id": request["custom_id"], **outcome})

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        with ThreadPoolExecutor(IN_FLIGHT) as pool:
            return {"line": list(pool.map(self.answer, batch["item"]))}


def main() -> None:
    parser = argparse.ArgumentParser(description="Answers a batch file with Ray Data.")
    parser.add_argument("requests", type=Path)
    parser.add_argument("answers", type=Path)
    parser.add_argument("servers", nargs="+", help="their key, if any, is in BATCH_API_KEY")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    # Only the driver has the files, so the workers need no shared disk.
    with arguments.requests.open() as lines:
        requests = ray.data.from_items(list(lines), override_num_blocks=4 * arguments.workers)
    answers = requests.map_batches(
        Worker,
        fn_constructor_args=(arguments.servers, os.environ.get("BATCH_API_KEY", "")),
        batch_size=IN_FLIGHT,
        compute=ray.data.ActorPoolStrategy(size=arguments.workers),
        num_cpus=0.5,
    )
    with arguments.answers.open("w") as out:
        for row in answers.iter_rows():
            print(row["line"], file=out, flush=True)


if __name__ == "__main__":
    main()
