import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CORPUS, set_gate

from goldsmith import Dataset, GateFailed, InputError, OutsideError


def application(fault=None):
    from rag_app import Application

    return lambda question: Application(CORPUS, fault).reply({"id": "", "question": question})


def test_rows_are_the_command_lines(dataset):
    printed = subprocess.run(["goldsmith", "export"], capture_output=True).stdout
    assert list(dataset.rows()) == [json.loads(line) for line in printed.splitlines()]
    assert {row["kind"] for row in dataset.rows(kind=["noisy", "factual"])} == {"noisy", "factual"}
    assert dataset.to_pandas(holdout=True)["holdout"].all()
    assert dataset.export("out.csv", "csv")["rows"] == len(printed.splitlines())


def test_text_stays_text():
    dataset = Dataset("-odd name")
    row = dataset.add(
        "--help; $(ls) é?", "[a,b]", tag=["x y"], set={"metadata": {"n": [1]}, "holdout": False}
    )
    assert (row["question"], row["answer"], row["tags"], row["metadata"]) == (
        "--help; $(ls) é?",
        "[a,b]",
        ["x y"],
        {"n": [1]},
    )
    assert dataset.import_([{"question": "Why?", "answer": "So."}])["rows"] == 1


def test_errors_are_exceptions(dataset, monkeypatch):
    with pytest.raises(InputError, match="no dataset"):
        list(Dataset("absent").rows())
    with pytest.raises(InputError, match="Did you mean '--holdout'"):
        list(dataset.rows(holdot=True))
    with pytest.raises(OutsideError, match="every row") as raised:
        dataset.score(lambda question: 1 / 0)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_a_function_scores_as_the_same_command_does(dataset):
    command = f"{sys.executable} {CORPUS.parent}/rag_app.py {CORPUS}"
    dataset.command("run", command=command)
    assert dataset.score(application()) == dataset.score("results.jsonl")

    async def later(question):
        await asyncio.sleep(0)
        return application()(question)

    assert dataset.score(later, concurrency=4) == dataset.score("results.jsonl")
    assert dataset.score(lambda question, contexts: contexts[0], fixtures=True)["by"]["fixture"]


def test_the_gate_raises(dataset):
    set_gate("[gate.assembly]\nevidence_kept = 0.9\n")
    assert dataset.gate(application())["passed"]
    with pytest.raises(GateFailed, match="assembly evidence_kept") as raised:
        dataset.gate(application("context"))
    assert raised.value.report["blamed"]["assembly"] > 0


def test_the_plug_in_makes_a_test_of_each_row(dataset):
    set_gate("[gate.assembly]\nevidence_kept = 0.9\n")
    dataset.freeze("v1", allow_draft=True)
    Path("test_rag.py").write_text(f"""
import pathlib, sys, pytest
sys.path.append({str(CORPUS.parent)!r})
from rag_app import Application

@pytest.mark.parametrize("fault", [None, "context"])
@pytest.mark.golden(release="v1")
def test_rag(golden_row, fault):
    app = Application(pathlib.Path({str(CORPUS)!r}), fault)
    golden_row.check(lambda question: app.reply({{"id": "", "question": question}}))

@pytest.mark.golden(release="v1")
def test_broken(golden_row):
    golden_row.check(lambda question: print(question) or {{}}[question])
""")
    plain = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    printed = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "-p", "goldsmith.pytest_plugin"],
        env=plain,
        capture_output=True,
        text=True,
    ).stdout
    assert f"collected {3 * len(dataset.requests(release='v1')) + 3} items" in printed
    assert "[gate-None] PASSED" in printed and "[gate-context] FAILED" in printed
    assert "-None] FAILED" not in printed and "raised KeyError on every row" in printed
    assert "Stage at fault: assembly" in printed and "and the least is 0.9" in printed
    assert not any(row["question"] in printed for row in dataset.rows(release="v1"))
