"""No kill, failed call or other writer loses anything. FAULTS=all makes these thorough."""

import json
import random
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import CORPUS
from faults import COMMANDS, IS_THOROUGH, WRITES, Case, output, steps_of, try_each

from goldsmith.program import binary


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
