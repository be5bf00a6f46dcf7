#!/usr/bin/env python3
"""Times the review page's requests, and streaming rows through Python, at two sizes."""

import http.client
import json
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dataset import write_rows
from timing import GOLDSMITH, ROOT, run

sys.path.insert(0, str(ROOT / "python"))
os.environ["GOLDSMITH"] = str(GOLDSMITH)
from goldsmith import Dataset as Dataset  # noqa: E402

logging.getLogger("goldsmith").disabled = True


def time_page(folder: Path) -> dict[str, float]:
    """Medians in milliseconds, for 40 rows of the queue."""
    start = time.perf_counter()
    with (
        subprocess.Popen(
            [GOLDSMITH, "-d", folder, "review"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as server,
        ExitStack() as stack,
    ):
        stack.callback(server.terminate)
        assert server.stdout is not None
        url = urlsplit(server.stdout.readline().strip())
        times = {"start": [time.perf_counter() - start]}
        connection = http.client.HTTPConnection(url.netloc)

        def ask(name: str, **parameters: Any) -> Any:
            start = time.perf_counter()
            connection.request("POST", f"{url.path}api/{name}", json.dumps(parameters))
            response = connection.getresponse()
            reply = json.load(response)
            assert response.status == 200, reply
            times.setdefault(name, []).append(time.perf_counter() - start)
            return reply

        for _ in range(40):
            id = ask("queue")["rows"][0]["id"]
            shown = ask("row", id=id)
            ask("decide", id=id, version=shown["version"], call="reject", comment="Unclear")
            ask("search", search=" ".join(shown["row"]["question"].split()[1:3]))
            ask("history", id=id)
            ask("overview")
        ask("commit")
    return {name: 1000 * statistics.median(all) for name, all in times.items()}


def time_python(folder: Path) -> str:
    seconds, _, lines = run([GOLDSMITH, "-d", folder, "export"])
    texts = lines.decode().splitlines()
    start = time.perf_counter()
    for line in texts:
        json.loads(line)
    floor = time.perf_counter() - start
    start, own = time.perf_counter(), time.process_time()
    count = sum(1 for _ in Dataset(folder).rows())
    whole, own = time.perf_counter() - start, time.process_time() - own
    return f"{count} rows: json.loads {floor:.2f} s; rows() {own:.2f} s in Python ({own / floor:.2f}), and {whole:.2f} s in all ({whole / floor:.2f}); export alone {seconds:.2f} s"


def main() -> None:
    pages = []
    for size in (2_000, 200_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_rows(folder / "rows.jsonl", size, "natural")
            run([GOLDSMITH, "-d", folder / "golden", "import", folder / "rows.jsonl"])
            print(time_python(folder / "golden"))
            pages.append(time_page(folder / "golden"))
    for name, small in pages[0].items():
        print(f"{name}: {small:.2f} ms, and {pages[1][name]:.2f} ms ({pages[1][name] / small:.1f})")


if __name__ == "__main__":
    main()
