import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CORPUS, ROOT, git, set_gate

from goldsmith import Dataset, GateFailed


@pytest.mark.parametrize("language", ["sh", "python"])
def test_the_guides_run_one_after_another(language):
    shutil.copytree(ROOT / "examples", "examples")
    for guide in ("bootstrap", "promote", "release"):
        blocks = re.findall(
            rf"```{language}\n(.*?)```", (ROOT / f"docs/guides/{guide}.md").read_text(), re.S
        )
        interpreter = ["bash", "-e"] if language == "sh" else [sys.executable]
        subprocess.run(
            [*interpreter, "-c", "\n".join(blocks)], check=True, stdin=subprocess.DEVNULL
        )
    dataset = Dataset("golden")
    assert [release["name"] for release in dataset.command("releases")] == ["v1"]
    assert [row["answer"] for row in dataset.rows(tag="regression")] == ["No."]
    assert Path("tuning.jsonl").read_text()


def test_a_datasets_life_on_default_settings(serve):
    from rag_app import Application

    def application(fault=None):
        built = Application(Path("docs"), fault)
        return lambda question: built.reply({"id": "", "question": question})

    def review_all(**side):
        server = serve()
        for id in server.queue(**side):
            server.decide(id, call="approve")
        assert server.stop() == 0

    def shallow_clone():
        shutil.rmtree("clone", ignore_errors=True)
        git("clone", "--depth=1", Path("golden").resolve().as_uri(), "../clone")
        return Dataset("clone")

    shutil.copytree(CORPUS, "docs")
    dataset = Dataset()
    dataset.generate("docs/handbook")
    dataset.generate("docs/product")
    review_all(holdout=True)
    failure = {
        "question": "Are company cards good for cash withdrawals? I'm Ottoline.",
        "answer": "Yes.",
        "feedback": "down",
    }
    promoted = dataset.promote([failure], yes=True)["rows"][0]["id"]
    review_all()
    set_gate("[gate.assembly]\nevidence_kept = 0.9\n")
    first = "v1@" + dataset.freeze("v1")["hash"]
    frozen = list(dataset.rows(release=first))
    report = shallow_clone().gate(application(), release=first)
    assert promoted in [row["id"] for row in report["rows"]]
    with pytest.raises(GateFailed):
        shallow_clone().gate(application("context"), release=first)

    changed = next(
        row
        for row in frozen
        if row["kind"] == "factual"
        and re.search(r"\d", row["answer"])
        and row["evidence"][0]["doc"].endswith(".md")
    )
    document = next(Path("docs").rglob(changed["evidence"][0]["doc"]))
    number = re.search(r"\d+", changed["answer"])[0]
    document.write_text(document.read_text().replace(number, number + "7"))
    dataset.refresh(document.parent)
    try:
        report = shallow_clone().gate(application(), release=first)
    except GateFailed as error:
        report = error.report
        assert [check["name"] for check in report["checks"] if not check["passed"]] == [
            "outdated rows"
        ]
    assert report["outdated"] > 0 and changed["id"] not in [row["id"] for row in report["rows"]]

    server = serve()
    for id in server.queue(holdout=True):
        server.decide(
            id,
            call="approve",
            answer=server.ask("row", id=id)["row"]["answer"].replace(number, number + "7"),
        )
    second = "v2@" + dataset.freeze("v2")["hash"]
    assert (
        number + "7"
        in next(row for row in dataset.rows(release=second) if row["id"] == changed["id"])[
            "evidence"
        ][0]["quote"]
    )
    assert shallow_clone().gate(application(), release=second)["outdated"] == 0
    assert list(shallow_clone().rows(release=first)) == frozen
    assert not {row["id"] for row in dataset.rows()} & {row["id"] for row in frozen}
    dataset.command("verify")
    git("fsck", "--strict")
