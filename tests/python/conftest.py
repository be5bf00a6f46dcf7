import json
import os
import signal
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from goldsmith import Dataset
from goldsmith.program import binary

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "examples" / "corpus"


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """An empty folder that is also the home, with `goldsmith` on the PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{Path(binary()).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    monkeypatch.delenv("GOLDSMITH_DATASET", raising=False)
    monkeypatch.syspath_prepend(ROOT / "examples")


@pytest.fixture
def dataset():
    made = Dataset("golden")
    made.generate(CORPUS, rows=60)
    return made


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    return subprocess.run(
        ["git", "-C", "golden", *identity, *arguments], check=True, capture_output=True, text=True
    ).stdout


def set_gate(table):
    with open("golden/goldsmith.toml", "a") as settings:
        settings.write("[gate]\nmin_rows = 3\n" + table)
    Dataset("golden").command("commit")


class Server:
    def __init__(self):
        self.process = subprocess.Popen(
            [binary(), "review", "--reviewer", "QA"], stdout=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().strip()

    def send(self, url, body=None, **headers):
        try:
            with urllib.request.urlopen(
                urllib.request.Request(url, body, {"Content-Type": "application/json", **headers})
            ) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    def ask(self, name, expected=200, **parameters):
        code, body = self.send(f"{self.url}api/{name}", json.dumps(parameters).encode())
        assert code == expected, body
        return json.loads(body)

    def decide(self, id, status=200, **verdict):
        return self.ask(
            "decide", status, id=id, version=self.ask("row", id=id)["version"], **verdict
        )

    def queue(self, holdout=False):
        return [row["id"] for row in self.ask("queue", holdout=holdout)["rows"]]

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait()


@pytest.fixture
def serve():
    started = []
    yield lambda: started.append(Server()) or started[-1]
    for server in started:
        server.stop(signal.SIGKILL)
