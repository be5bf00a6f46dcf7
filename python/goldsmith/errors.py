"""The program's exit codes, as exceptions."""

from typing import Any


class GoldsmithError(Exception):
    pass


class InputError(GoldsmithError, ValueError):
    """Bad usage or input. The dataset is as it was."""


class OutsideError(GoldsmithError):
    """A model, the disk or the repository failed."""


class CheckFailed(GoldsmithError):
    """`verify`, `leaks`, `gate` or `trend` found a problem, which `report` describes."""

    def __init__(self, message: str, report: Any = None) -> None:
        super().__init__(message)
        self.report = report


class GateFailed(CheckFailed, AssertionError):
    pass
