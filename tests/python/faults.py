"""Runs a writing command under strace, with a fault at one of its steps on disk.

By default a seeded few of the steps are tried. FAULTS=all tries every one.
"""

import os
import random
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from conftest import Server

from goldsmith.program import binary

IS_THOROUGH = os.environ.get("FAULTS") == "all"
WRITES = "write,pwrite64,mkdir,link,rename"
CALLS = WRITES + ",fsync,fdatasync,syncfs,unlink,rmdir"
QUOTE = "Refunds are issued within 7 business days."
COMMANDS = {
    "create": ["generate", "../docs", "--rows", "5"],
    "generate": ["generate", "../docs", "--rows", "5"],
    "import": ["import", "../rows.jsonl"],
    "add": ["add", "When?", "--quote", QUOTE],
    "edit": ["edit", "first", "--set", "status=approved"],
    "commit": ["commit"],
    "revert": ["revert"],
    "refresh": ["refresh", "../changed", "--root", "docs"],
    "freeze": ["freeze", "v1", "--allow-draft"],
    "promote": ["promote", "../traces.jsonl", "--yes"],
    "sheet": ["review", "--in", "../sheet.csv"],
    "decisions": ["list"],
    "save": ["score", "../results.jsonl", "--save", "main"],
    "link": ["leaks", "--link", "first,held"],
}


def output(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} in {folder}: {done.stdout}{done.stderr}"
    return done.stdout


class Case:
    """A command, with the dataset that it starts from."""

    def __init__(self, name):
        self.name = name
        self.command = [binary(), "--threads", "1", *COMMANDS[name]]
        self.start = Path(name).resolve()
        self.start.mkdir()
        self.hand_edit = None
        if name != "create":
            shutil.copytree("golden", self.start / "golden")
            file = self.start / "golden/goldsmith.toml"
            self.hand_edit = file.read_text() + "# Mine\n"
            file.write_text(self.hand_edit)
        if name == "decisions":
            os.environ["GOLDSMITH_DATASET"] = str(self.start / "golden")
            server = Server()
            del os.environ["GOLDSMITH_DATASET"]
            server.decide("first", call="approve")
            server.stop(9)
        with self.copy() as folder:
            self.trace = self.traced(folder, [], self.command)
            self.new = self.state(folder)
        self.states = {self.new} if name == "decisions" else {self.state(self.start), self.new}
        assert name == "decisions" or len(self.states) == 2

    def copy(self, source=None):
        folder = TemporaryDirectory(dir=self.start.parent)
        shutil.copytree(source or self.start, folder.name, dirs_exist_ok=True)
        return folder

    @staticmethod
    def traced(folder, faults, command):
        options = [f"--inject={fault}" for fault in faults]
        subprocess.run(
            ["strace", "-y", "-o", "trace", f"--trace={CALLS}", *options, *command],
            cwd=folder,
            capture_output=True,
        )
        return Path(folder, "trace").read_text().splitlines()

    @staticmethod
    def state(folder):
        return subprocess.run(
            ["git", "--git-dir=golden/.git", "rev-parse", "-q", "--verify", "HEAD^{tree}"],
            cwd=folder,
            capture_output=True,
        ).stdout

    def check(self, folder):
        """The next commands work with no repair, and find the old dataset or the new."""
        subprocess.run([binary(), "releases"], cwd=folder, capture_output=True)
        assert self.state(folder) in self.states
        output(binary(), "add", "Next?", "--answer", "Yes.", folder=folder)
        output(binary(), "verify", folder=folder)
        output("git", "-C", "golden", "fsck", "--strict", folder=folder)
        assert output("git", "-C", "golden", "status", "--porcelain", folder=folder) in (
            "",
            " M goldsmith.toml\n",
        )
        assert (
            self.hand_edit is None
            or Path(folder, "golden/goldsmith.toml").read_text() == self.hand_edit
        )
        assert not list(Path(folder, "golden/.git").rglob("*.lock"))


def steps_of(trace, calls=CALLS):
    """Each call on a file, by its name and by how many of that name there have been."""
    counts, steps = Counter(), []
    for line in trace:
        name = line.partition("(")[0]
        counts[name] += 1
        if name in calls.split(",") and "<pipe:" not in line:
            steps.append((name, counts[name], dict(counts), line))
    return steps


def try_each(trial, steps, few):
    chosen = steps if IS_THOROUGH else random.Random(len(steps)).sample(steps, min(few, len(steps)))

    def attempt(step):
        try:
            trial(step)
        except AssertionError as error:
            return f"{step}: {str(error)[:600]}"

    with ThreadPoolExecutor(4) as pool:
        failures = list(filter(None, pool.map(attempt, chosen)))
    print(len(chosen), "trials")
    assert not failures, f"{len(failures)} of {len(chosen)}\n" + "\n".join(failures[:5])
