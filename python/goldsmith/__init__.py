"""Golden test sets for RAG applications. This package drives the `goldsmith` program."""

from goldsmith.dataset import Dataset
from goldsmith.errors import CheckFailed, GateFailed, GoldsmithError, InputError, OutsideError
from goldsmith.row import Evidence, Row

__all__ = [
    "CheckFailed",
    "Dataset",
    "Evidence",
    "GateFailed",
    "GoldsmithError",
    "InputError",
    "OutsideError",
    "Row",
]
