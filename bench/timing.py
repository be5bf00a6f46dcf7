"""What the benchmarks share: the binary, and how a command and the git floor are timed."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GOLDSMITH = Path(os.environ.get("GOLDSMITH", ROOT / "build" / "goldsmith"))


def run(command: list[str | Path], codes: tuple[int, ...] = (0,)) -> tuple[float, int, bytes]:
    """Returns the seconds taken, the peak memory in MB and the output."""
    with tempfile.NamedTemporaryFile() as memory:
        start = time.perf_counter()
        # A child of this process would inherit its peak, so GNU time measures instead.
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", "-o", memory.name, *command],
            capture_output=True,
        )
        if done.returncode not in codes:
            raise RuntimeError(f"{command}: {done.stderr.decode()}")
        return time.perf_counter() - start, int(memory.read().split()[-1]) // 1024, done.stdout


def time_git(corpus: Path, repository: Path) -> float:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost", "-c", "gc.auto=0"]
    git: list[str | Path] = ["git", *identity, "--git-dir", repository, "--work-tree", corpus]
    run([*git, "init", "-q"])
    return run([*git, "add", "-A"])[0] + run([*git, "commit", "-qm", "Add"])[0]
