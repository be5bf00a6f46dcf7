"""The types of a row. docs/format.md describes the fields."""

from typing import Any, TypedDict


class Evidence(TypedDict, total=False):
    doc: str
    start: int
    end: int
    quote: str
    grade: int
    context: bool


class _Always(TypedDict):
    id: str
    kind: str
    question: str
    expect: str
    answer: str
    evidence: list[Evidence]
    topic: str
    language: str
    tags: list[str]
    holdout: bool
    must_pass: bool
    status: str
    parent: str | None
    provenance: dict[str, Any]


class Row(_Always, total=False):
    history: list[dict[str, str]]
    assertions: list[dict[str, str]]
    also_answered_by: list[Evidence]
    distractors: list[Evidence]
    planted: dict[str, str]
    seen_by_tuning: bool
    note: str
    suggestions: list[Evidence]
    failed_answer: str
    reviewer: str
    checks: list[str]
    overlap: float
    search_rank: int
    metadata: Any
    fingerprint: str
