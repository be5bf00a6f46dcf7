"""A dataset, with a method for each command. Keywords are the command's options: see docs/python.md."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from goldsmith import program
from goldsmith.application import Application, ask
from goldsmith.errors import CheckFailed, GateFailed
from goldsmith.program import Option, Path
from goldsmith.row import Row

Report = dict[str, Any]
Records = Iterable[Mapping[str, Any]]
Results = Path | Records | Application

_SELECTORS = "holdout release at sample seed kind status topic tag search where".split()


class Dataset:
    def __init__(self, folder: Path | None = None) -> None:
        """Without a folder, it is found as on the command line."""
        self.folder = None if folder is None else os.path.abspath(folder)

    def __repr__(self) -> str:
        return f"Dataset({self.folder!r})"

    def _words(
        self, name: str, positionals: Iterable[Path], options: Mapping[str, Option]
    ) -> list[str]:
        return [name, *program.arguments(positionals, {"dataset": self.folder, **options})]

    def command(self, name: str, /, *positionals: Path, **options: Option) -> Any:
        """Runs any command, and returns what its --json prints."""
        return program.call(self._words(name, positionals, options))

    def _feed(
        self, name: str, sources: Iterable[Path | Records], options: Mapping[str, Option]
    ) -> Report:
        """Records go through a pipe, since traces must not reach a disk."""
        files = [source for source in sources if isinstance(source, str | os.PathLike)]
        given = [source for source in sources if not isinstance(source, str | os.PathLike)]
        records = (
            record
            for source in given
            for record in ([source] if isinstance(source, Mapping) else source)
        )
        words = self._words(name, [*files, "-"] if given else files, options)
        return cast(Report, program.call(words, program.to_lines(records)))

    def generate(
        self,
        *corpus: Path,
        rows: int | None = None,
        kinds: Mapping[str, float] | str | None = None,
        model: str | None = None,
        **options: Option,
    ) -> Report:
        """Reads folders or files of documents, and commits rows about them."""
        if isinstance(kinds, Mapping):
            kinds = ",".join(f"{kind}={weight}" for kind, weight in kinds.items())
        return cast(
            Report,
            self.command("generate", *corpus, rows=rows, kinds=kinds, model=model, **options),
        )

    def refresh(self, *corpus: Path, **options: Option) -> Report:
        """Follows changed documents."""
        return cast(Report, self.command("refresh", *corpus, **options))

    def import_(self, *sources: Path | Records, **options: Option) -> Report:
        """Adds the rows of files, or of lists of dicts, in one commit."""
        return self._feed("import", sources, options)

    def add(self, question: str, answer: str | None = None, **options: Option) -> Row:
        """Adds one row. `quote` gives its evidence, and `set` any other fields."""
        return cast(Row, self.command("add", question=question, answer=answer, **options))

    def edit(self, *ids: str, set: Mapping[str, Any], **selectors: Option) -> Report:
        """Changes fields of the rows that the ids or the selectors name."""
        return cast(Report, self.command("edit", *ids, set=set, **selectors))

    def promote(self, *traces: Path | Records, yes: bool = False, **options: Option) -> Report:
        """Returns the rows that the traces' failures give. It commits them only with `yes`."""
        return self._feed("promote", traces, {"yes": yes, **options})

    def freeze(self, name: str, *, allow_draft: bool = False) -> Report:
        """Freezes the approved holdout rows as a release."""
        return cast(Report, self.command("freeze", name, allow_draft=allow_draft))

    def rows(self, **selectors: Option) -> Iterator[Row]:
        """Streams the tuning rows, or with `holdout=True` or `release="v1"`, those."""
        return program.lines(self._words("export", [], selectors))

    def export(self, output: Path, format: str = "jsonl", **selectors: Option) -> Report:
        """Writes a slice to a file or a folder."""
        return cast(Report, self.command("export", output=output, format=format, **selectors))

    def requests(self, **options: Option) -> list[dict[str, Any]]:
        """What the application would be asked."""
        return list(program.lines(self._words("run", [], {"dry_run": True, **options})))

    def run(
        self, application: Application, *, concurrency: int = 1, **options: Option
    ) -> list[dict[str, Any]]:
        """Calls `application(question)` for each row, and returns results to score."""
        return ask(application, self.requests(**options), concurrency)

    def _judge(self, name: str, results: Results, options: dict[str, Option]) -> Report:
        if callable(results):
            asked: dict[str, Any] = {key: options[key] for key in _SELECTORS if key in options}
            # With a judge, it is the judge's too.
            workers = (
                options.get("concurrency") if "model" in options else options.pop("concurrency", 1)
            )
            results = self.run(
                results,
                concurrency=cast(int, workers or 1),
                fixtures=options.pop("fixtures", None),
                **asked,
            )
        return self._feed(name, [results], options)

    def score(self, results: Results, **options: Option) -> Report:
        """Scores a results file, a list of results, or a function, which it calls as `run` does."""
        return self._judge("score", results, options)

    def gate(self, results: Results, **options: Option) -> Report:
        """The same, and raises GateFailed unless the thresholds of goldsmith.toml are met."""
        try:
            return self._judge("gate", results, options)
        except CheckFailed as failure:
            failed = [check for check in failure.report.get("checks", []) if not check["passed"]]
            lines = [
                " ".join(filter(None, [c["stage"], c["name"]])) + ": " + c["detail"] for c in failed
            ]
            raise GateFailed("\n  ".join(["the gate failed", *lines]), failure.report) from None

    def to_pandas(self, **selectors: Option) -> Any:
        """A DataFrame with a column for each field."""
        import pandas

        return pandas.DataFrame(self.rows(**selectors))

    def to_huggingface(self, **selectors: Option) -> Any:
        """A `datasets.Dataset`."""
        import datasets

        with tempfile.TemporaryDirectory() as folder:
            self.export(f"{folder}/rows", "huggingface", **selectors)
            # In memory, so that no copy of a holdout stays in a cache.
            loaded = datasets.load_dataset(
                f"{folder}/rows", cache_dir=f"{folder}/cache", keep_in_memory=True
            )
            return next(iter(loaded.values()))

    def to_ragas(self, **selectors: Option) -> Any:
        """A `ragas.EvaluationDataset`."""
        import ragas

        samples = program.lines(self._words("export", [], {"format": "ragas", **selectors}))
        return ragas.EvaluationDataset.from_list(list(samples))

    def to_deepeval(self, **selectors: Option) -> Any:
        """A `deepeval.dataset.EvaluationDataset` of goldens."""
        from deepeval.dataset import EvaluationDataset

        dataset = EvaluationDataset()
        with tempfile.TemporaryDirectory() as folder:
            self.export(f"{folder}/goldens.json", "deepeval", **selectors)
            dataset.add_goldens_from_json_file(f"{folder}/goldens.json")
        return dataset
