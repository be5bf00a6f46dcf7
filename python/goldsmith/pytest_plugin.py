"""Makes a test of each row of a slice or a release, and one of the gate.

@pytest.mark.golden(release="v1")
def test_rag(golden_row):
    golden_row.check(ask)
"""

import contextlib
import io
import logging
from collections.abc import Iterator
from typing import Any

import pytest

from goldsmith.application import Application
from goldsmith.dataset import _SELECTORS, Dataset, Report
from goldsmith.errors import GateFailed, GoldsmithError


_Outcome = tuple[Report, dict[str, Any], str]  # The report, its rows by key, and why it failed.


@contextlib.contextmanager
def _silence() -> Iterator[None]:
    """What an application prints or logs would put the holdout's questions into the report."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)


def _key_of(line: dict[str, Any]) -> str:
    return "-".join(filter(None, [line["id"], line.get("fixture")]))


class _Run:
    """The rows of one test function, which are asked and gated together."""

    def __init__(self, dataset: Dataset, options: dict[str, Any]) -> None:
        self.dataset = dataset
        self.options = options
        self.outcomes: dict[object, _Outcome | str] = {}

    def keys(self) -> list[str]:
        asked = {key: self.options[key] for key in [*_SELECTORS, "fixtures"] if key in self.options}
        return [_key_of(request) for request in self.dataset.requests(**asked)]

    def _gate(self, application: Application) -> _Outcome | str:
        is_secret = not self.options.get("reveal") and any(
            map(self.options.get, ("release", "holdout"))
        )
        try:
            with _silence() if is_secret else contextlib.nullcontext():
                report, failure = self.dataset.gate(application, **self.options), ""
        except GateFailed as error:
            report, failure = error.report, str(error)
        except GoldsmithError as error:
            cause = error.__cause__
            return (
                f"the application raised {type(cause).__name__} on every row"
                if is_secret and cause
                else str(error)
            )
        return report, {_key_of(row): row for row in report["rows"]}, failure

    def outcome(self, application: Application, variant: object) -> _Outcome:
        if variant not in self.outcomes:
            self.outcomes[variant] = self._gate(application)
        if isinstance(outcome := self.outcomes[variant], str):
            pytest.fail(outcome, pytrace=False)
        return outcome


class GoldenRow:
    def __init__(self, run: _Run, key: str | None, variant: object) -> None:
        self._run, self._key, self._variant = run, key, variant
        self._is_checked = False

    def check(self, application: Application) -> None:
        """A failed row fails its test if the gate fails, and is an expected failure if not."""
        __tracebackhide__ = True
        if self._is_checked:
            pytest.fail(
                "check one application in a test, and parametrize it for more", pytrace=False
            )
        self._is_checked = True
        report, rows, failure = self._run.outcome(application, self._variant)
        if self._key is None:
            if failure:
                pytest.fail(failure, pytrace=False)
            return
        row = rows[self._key]
        stage = "retrieval" if row["blame"] == "ranking" else row["blame"]
        is_required = any(must["id"].startswith(row["id"]) for must in report["failed_must_pass"])
        if stage == "none" and not is_required:
            return
        lines = [f"Stage at fault: {row['blame']}. {row.get('reason', '')}".strip()]
        lines += ["It must pass."] * is_required
        for check in report["checks"]:
            if check["stage"] == stage:
                own = row[stage].get(check["name"].split()[0])
                here = "" if own is None else f"{own:.2f} on this row; "
                lines.append(f"{check['name']}: {here}{check['detail']}")
        if not failure:
            pytest.xfail(f"within the gate's thresholds. {lines[0]}")
        pytest.fail("\n".join(lines), pytrace=False)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "golden(dataset=None, **options): a test for each row, with the options of `goldsmith gate`",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "golden_row" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker("golden")
    options = dict(marker.kwargs) if marker else {}
    folder = marker.args[0] if marker and marker.args else options.pop("dataset", None)
    run = _Run(Dataset(None if folder is None else metafunc.config.rootpath / folder), options)
    try:
        keys = run.keys()
    except GoldsmithError as error:
        raise pytest.Collector.CollectError(f"goldsmith: {error}") from None
    metafunc.parametrize(
        "golden_row", [(run, key) for key in [*keys, None]], ids=[*keys, "gate"], indirect=True
    )


@pytest.fixture
def golden_row(request: pytest.FixtureRequest) -> GoldenRow:
    """One row of the slice that the `golden` marker names, or the gate as a whole."""
    # A test's other parameters may choose another application.
    others = request.node.callspec.params.items()
    variant = tuple((name, id(value)) for name, value in others if name != "golden_row")
    run, key = request.param
    return GoldenRow(run, key, variant)
