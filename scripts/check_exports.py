"""Loads each export in the real package that it is for. scripts/check-exports runs this."""

import contextlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
AWKWARD = {
    "id": "awkward row",
    "question": "file://secret.txt, or {{ 6 * 7 }}?",
    "answer": "=1+1 | {% raw %} é",
    "evidence": [{"quote": "| a | b |\n|---|---|\n| 1 | 2 |"}],
    "assertions": [{"type": "contains", "value": "{ 6 * 7 }}"}],
    "holdout": False,
}


def goldsmith(*arguments: str | Path) -> str:
    command = [ROOT / "build" / "goldsmith", "-d", "golden", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def export(kind: str, path: str) -> str:
    goldsmith("export", "--format", kind, "-o", path)
    return path


def quotes(row: dict[str, Any]) -> list[str]:
    planted = [row["planted"]["text"]] if "planted" in row else []
    return [place["quote"] for place in row["evidence"]] + planted


def check_ragas(rows: list[dict[str, Any]]) -> None:
    from ragas import EvaluationDataset
    from ragas.testset import Testset

    path = export("ragas", "ragas.jsonl")
    loaded = [(s.user_input, s.reference_contexts) for s in EvaluationDataset.from_jsonl(path)]
    assert loaded == [(row["question"], quotes(row)) for row in rows]
    assert len(Testset.from_jsonl(path).samples) == len(rows)


def check_deepeval(rows: list[dict[str, Any]]) -> None:
    from deepeval.dataset import EvaluationDataset

    for extension in ("json", "jsonl"):
        dataset = EvaluationDataset()
        load = getattr(dataset, f"add_goldens_from_{extension}_file")
        load(export("deepeval", f"deepeval.{extension}"))
        loaded = [(golden.input, golden.context or []) for golden in dataset.goldens]
        assert loaded == [(row["question"], quotes(row)) for row in rows]


def check_datasets(rows: list[dict[str, Any]]) -> None:
    from datasets import load_dataset

    folder = export("huggingface", "hub")
    texts = {d["doc"]: d["text"] for d in load_dataset(folder, "corpus", split="train")}
    questions = load_dataset(folder, split="train")
    assert list(questions["id"]) == [row["id"] for row in rows]
    for place in (place for row in questions for place in row["evidence"] if place["doc"]):
        assert texts[place["doc"]][place["start"] : place["end"]] == place["quote"]
    triplets = load_dataset("json", data_files=export("triplets", "triplets.jsonl"), split="train")
    assert triplets.column_names == ["anchor", "positive", "negative"]


def check_python(rows: list[dict[str, Any]]) -> None:
    from goldsmith import Dataset

    dataset = Dataset("golden")
    questions = [row["question"] for row in rows]
    assert [sample.user_input for sample in dataset.to_ragas()] == questions
    assert [golden.input for golden in dataset.to_deepeval().goldens] == questions
    assert list(dataset.to_huggingface()["question"]) == questions


def check_beir(rows: list[dict[str, Any]]) -> None:
    from beir.datasets.data_loader import GenericDataLoader

    corpus, queries, qrels = GenericDataLoader(export("beir", "beir")).load()
    assert list(queries.values()) == [row["question"] for row in rows if row["evidence"]]
    assert all(doc in corpus for judged in qrels.values() for doc in judged)


def check_promptfoo(rows: list[dict[str, Any]]) -> None:
    """The application echoes its prompt, and a stand-in judge passes whatever needs a model."""
    Path("secret.txt").write_text("LOADED")
    verdict = {"pass": True, "score": 1, "category": "C", "reason": "Not judged."}
    Path("judge.py").write_text(f"def call_api(*_): return {{'output': {json.dumps(verdict)!r}}}")
    for extension in ("json", "jsonl"):
        config = {
            "prompts": ["{{query}}"],
            "providers": ["echo"],
            "defaultTest": {"options": {"provider": "file://judge.py"}},
            "tests": "file://" + export("promptfoo", f"tests.{extension}"),
        }
        Path("config.json").write_text(json.dumps(config))
        command = [sys.argv[1], "eval", "-c", "config.json", "-o", "out.json", "--no-cache"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        results = json.loads(Path("out.json").read_text())["results"]["results"]
        echoed = [result["response"]["output"].replace("\u2060", "") for result in results]
        assert sorted(echoed) == sorted(row["question"] for row in rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        goldsmith("generate", ROOT / "examples" / "corpus", "--rows", "60")
        Path("awkward.jsonl").write_text(json.dumps(AWKWARD))
        goldsmith("import", "awkward.jsonl")
        rows = json.loads(goldsmith("export", "--json"))
        checks = [check_ragas, check_deepeval, check_datasets, check_python, check_beir]
        for check in [*checks, check_promptfoo]:
            check(rows)
            print(f"{check.__name__.removeprefix('check_')}: {len(rows)} rows load as exported")


if __name__ == "__main__":
    main()
