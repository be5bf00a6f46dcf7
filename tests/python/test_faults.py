"""Kills each writing command, and fails its calls, at its steps on disk, through strace.

By default a seeded few of the steps are tried. FAULTS=all tries every one, and 1,000 kills at random.
"""

import json
import os
import random
import re
import shutil
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import CORPUS, Server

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
        from tempfile import TemporaryDirectory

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


@pytest.fixture
def inputs(tmp_path):
    Path("docs").mkdir()
    for name in ("product/warranty.txt", "handbook/leave.md"):
        shutil.copy(CORPUS / name, "docs")
    shutil.copytree("docs", "changed")
    Path("changed/warranty.txt").write_text(
        Path("docs/warranty.txt").read_text().replace("24", "36")
    )
    Path("changed/leave.md").rename("changed/time-off.md")
    output(binary(), "generate", "docs", "--rows", "8", folder=".")
    for id, side in (("held", "true"), ("first", "false")):
        output(
            binary(),
            "add",
            f"Why {id}?",
            "--answer",
            "So.",
            "--set",
            f"id={id}",
            "--set",
            f"holdout={side}",
            folder=".",
        )
    Path("rows.jsonl").write_text('{"question": "Who?", "answer": "We."}')
    Path("traces.jsonl").write_text('{"question": "When are refunds issued then?", "feedback": 0}')
    Path("results.jsonl").write_text('{"id": "first", "answer": "So."}')
    output(binary(), "review", "--out", "sheet.xlsx", "--search", "Why first", folder=".")
    import openpyxl

    version = openpyxl.load_workbook("sheet.xlsx").active["K2"].value
    Path("sheet.csv").write_text(f"Id,Verdict,Version\nfirst,approve,{version}\n")


@pytest.fixture(params=COMMANDS)
def case(request, inputs):
    return Case(request.param)


def test_faults_at_each_step(case):
    def trial(step):
        with case.copy() as folder:
            case.traced(folder, step[0], case.command)
            case.check(folder)

    def disk_full_from(name, counts):
        return [
            f"{call}:error=ENOSPC:when={counts.get(call, 0) + (call != name)}+"
            for call in WRITES.split(",")
        ]

    every, writes = steps_of(case.trace), steps_of(case.trace, WRITES)
    try_each(trial, [([f"{name}:signal=KILL:when={n}"], line) for name, n, _, line in every], 3)
    try_each(trial, [([f"{name}:error=EIO:when={n}"], line) for name, n, _, line in every], 2)
    try_each(trial, [(disk_full_from(name, counts), line) for name, _, counts, line in writes], 2)


def test_a_commit_object_that_was_not_written_is_never_promised(inputs):
    case = Case("edit")
    with case.copy() as done, case.copy() as folder:
        # With the other objects in place, the first write to fail is the commit's own.
        output(*case.command, folder=done)
        commit = output("git", "-C", "golden", "rev-parse", "HEAD", folder=done).strip()
        Path(done, "golden/.git/objects", commit[:2], commit[2:]).unlink()
        for file in Path(done, "golden/.git/objects").glob("??/*"):
            target = Path(folder, file.relative_to(done))
            target.parent.mkdir(exist_ok=True)
            target.exists() or shutil.copy(file, target)
        faults = ["link:error=ENOSPC", "rename:error=ENOSPC:when=1..2", "unlink:error=EIO"]
        case.traced(folder, faults, case.command)
        case.check(folder)


def test_kills_at_each_step_of_recovery(case):
    name, number, *_ = next(
        step
        for step in steps_of(case.trace, "rename")
        if re.search(r'golden/(?!\.)[^"]*"\) = 0', step[3])
    )
    recover = [binary(), "--threads", "1", "releases"]
    with case.copy() as killed:
        case.traced(killed, [f"{name}:signal=KILL:when={number}"], case.command)
        with case.copy(killed) as folder:
            steps = steps_of(case.traced(folder, [], recover))
        assert len(steps) > 5

        def trial(step):
            with case.copy(killed) as folder:
                case.traced(folder, [f"{step[0]}:signal=KILL:when={step[1]}"], recover)
                case.check(folder)

        try_each(trial, steps, 1)


def test_everything_is_flushed_before_the_branch_moves(inputs):
    """A kill leaves the page cache whole, so only this shows that a power cut would do no harm."""
    for name in ("create", "edit", "freeze"):
        dirty, stages = set(), []
        for line in Case(name).trace:
            call, paths = (
                line.partition("(")[0],
                re.findall(
                    r'[<"]([^>"]*golden[^>"]*)[>"]',
                    line.partition(', "')[0] if "write" in line[:7] else line,
                ),
            )
            # The index and git's reflog can be lost without harm.
            if not paths or "= -1" in line or ".sqlite" in line or "/.git/logs" in line:
                continue
            path = re.sub(r".*?(?=golden)|/\.goldsmith-new|/$", "", paths[-1], count=0)
            if call in ("write", "pwrite64"):
                dirty.add(path)
            elif call in ("fsync", "fdatasync"):
                dirty.discard(path)
            elif call == "syncfs":
                dirty.clear()
            elif call in ("rename", "link", "mkdir"):
                source = re.sub(r".*?(?=golden)|/\.goldsmith-new|/$", "", paths[0])
                stage = (
                    "intent"
                    if path.endswith("/intent")
                    else "branch"
                    if path.endswith("/.git/refs/heads/main")
                    else "files"
                    if "/.git" not in path and "/" in path
                    else ""
                )
                if stage in ("intent", "branch"):
                    assert dirty == set(), f"{name}, before the {stage}"
                stages += [stage] if stage and stage not in stages else []
                dirty |= {str(Path(path).parent)} - {"."} | ({path} if source in dirty else set())
                dirty -= {source} - {path}
        assert stages == ["intent", "files", "branch"]


def test_kills_at_random(inputs):
    cases = [Case(name) for name in COMMANDS]
    dice = random.Random(0)

    def trial(step):
        case, share = step
        with case.copy() as folder:
            with subprocess.Popen(
                [binary(), *COMMANDS[case.name]],
                cwd=folder,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            ) as process:
                # Starting up takes most of the time and writes nothing, so the wait begins at the lock.
                while process.poll() is None and not re.search(
                    rf"FLOCK .* {process.pid} ", Path("/proc/locks").read_text()
                ):
                    time.sleep(0.001)
                time.sleep(0.06 * share)
                process.kill()
            case.check(folder)

    try_each(trial, [(dice.choice(cases), dice.random()) for _ in range(1000)], 20)


def test_eight_writers_beside_readers_and_git_gc(inputs):
    rounds = 10 if IS_THOROUGH else 2

    def write(writer):
        for round in range(rounds):
            output(
                binary(),
                "add",
                f"What is {writer} times {round}?",
                "--answer",
                "So.",
                "--tag",
                "new",
                "--set",
                "holdout=false",
                folder=".",
            )
            output(binary(), "edit", "first", "--set", f"tags+=t{writer}-{round}", folder=".")

    def meanwhile(*command):
        while not all(writer.done() for writer in writers):
            done = subprocess.run(command, capture_output=True, text=True)
            # Git gives way, with an error, where a commit holds the branch.
            assert done.returncode == 0 or (command[0] == "git" and "lock" in done.stderr), (
                done.stderr
            )

    with ThreadPoolExecutor(11) as pool:
        writers = [pool.submit(write, writer) for writer in range(8)]
        others = [
            pool.submit(meanwhile, *command)
            for command in (
                [binary(), "export", "--where", "1"],
                [binary(), "show", "first"],
                ["git", "-C", "golden", "gc", "-q"],
            )
        ]
        for each in writers + others:
            each.result()
    assert (
        len(json.loads(output(binary(), "show", "first", "--json", folder="."))["tags"])
        == 8 * rounds
    )
    assert len(output(binary(), "export", "--tag", "new", folder=".").splitlines()) == 8 * rounds
    output(binary(), "verify", folder=".")
    output("git", "-C", "golden", "fsck", "--strict", folder=".")
    assert output("git", "-C", "golden", "status", "--porcelain", folder=".") == ""
