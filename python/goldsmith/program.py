"""Runs the program, and turns its output and exit code into Python's terms."""

import functools
import json
import logging
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from goldsmith.errors import CheckFailed, InputError, OutsideError

Path = str | os.PathLike[str]
Value = Path | int | float
Option = Value | Sequence[Value] | Mapping[str, Any] | None

log = logging.getLogger("goldsmith")


@functools.cache
def _installed() -> str | None:
    from importlib import metadata  # It is slow to import.

    for distribution in metadata.distributions(name="goldsmith"):
        for file in distribution.files or []:
            if file.name == "goldsmith" and os.path.isfile(str(file.locate())):
                return str(file.locate())
    return None


def binary() -> str:
    """$GOLDSMITH, or the one that came with this package, or the one on the PATH."""
    found = os.environ.get("GOLDSMITH") or _installed() or shutil.which("goldsmith")
    if found is None:
        raise OutsideError("cannot find the goldsmith program. Set GOLDSMITH to its path.")
    return found


def _text(value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    return json.dumps(value)


def arguments(positionals: Iterable[Path], options: Mapping[str, Option]) -> list[str]:
    """True is a flag, a list repeats its option, and a dict gives KEY=VALUE for each item."""
    words = []
    for name, value in options.items():
        flag = "--" + name.strip("_").replace("_", "-")
        if value is True:
            words.append(flag)
        elif isinstance(value, Mapping):
            words += [f"{flag}={key}={_text(item)}" for key, item in value.items()]
        elif isinstance(value, list | tuple | set):
            words += [f"{flag}={_text(item)}" for item in value]
        elif value is not None and value is not False and value != "":
            words.append(f"{flag}={_text(value)}")
    # So that a name with a dash in front is not an option.
    named = [os.fspath(positional) for positional in positionals]
    return [*words, "--", *named] if named else words


def _conclude(code: int, notes: bytes) -> None:
    said, _, error = ("\n" + notes.decode(errors="replace")).partition("\ngoldsmith: ")
    for line in said.strip().splitlines():
        log.warning("%s", line)
    if code not in (0, 1):
        message = error.strip() or f"goldsmith ended with the code {code}"
        raise InputError(message) if code == 2 else OutsideError(message)


def call(words: list[str], standard_input: bytes = b"") -> Any:
    done = subprocess.run([binary(), "--json", *words], input=standard_input, capture_output=True)
    _conclude(done.returncode, done.stderr)
    report = json.loads(done.stdout)
    if done.returncode == 1:
        raise CheckFailed("the check failed; this error's `report` says how", report)
    return report


def lines(words: list[str]) -> Iterator[Any]:
    """The JSON Lines that the command prints, as they come."""
    with (
        tempfile.TemporaryFile() as notes,
        subprocess.Popen(
            [binary(), *words], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=notes
        ) as process,
    ):
        assert process.stdout is not None
        try:
            # Many lines in one call share their keys, which is faster.
            while block := process.stdout.readlines(1 << 15):
                if block[-1].endswith(b"\n"):
                    yield from json.loads(b"[" + b",".join(block) + b"]")
        except BaseException:
            process.kill()
            raise
        code = process.wait()
        notes.seek(0)
        _conclude(code, notes.read())


def to_lines(records: Iterable[Any]) -> bytes:
    """Also takes the objects of frameworks, such as LangChain's documents."""

    def plain(value: Any) -> Any:
        for method in ("model_dump", "tolist", "isoformat"):
            if hasattr(value, method):
                return getattr(value, method)()
        return list(value) if isinstance(value, Iterable) else vars(value)

    return "".join(json.dumps(record, default=plain) + "\n" for record in records).encode()
