import subprocess

import openpyxl
import pytest
from conftest import git

from goldsmith import InputError


@pytest.fixture
def rows(dataset):
    dataset.command("review", out="blank.xlsx", kind="factual")
    return list(dataset.rows(kind="factual"))


def fill(name, entries):
    """Also turns the rows upside down, as a sort would."""
    book = openpyxl.load_workbook("blank.xlsx")
    sheet = book.active
    header, *lines = [list(line) for line in sheet.values]
    for number, line in enumerate(reversed(lines), 2):
        cells = dict(zip(header, line)) | entries.get(line[0], {})
        for column, value in enumerate(cells.values(), 1):
            sheet.cell(number, column).value = value
    book.save(name)
    return name


def take(dataset, *names):
    return dataset.command("review", in_=names)


def test_has_evidence_in_context_a_drop_down_and_no_formula(dataset):
    dataset.add(
        "=1+1",
        "=HYPERLINK(1)",
        quote="Refunds are issued within 7 business days.",
        tag="odd",
        set={"holdout": True},
    )
    dataset.command("review", out="sheet.xlsx", holdout=True, tag="odd")
    sheet = openpyxl.load_workbook("sheet.xlsx").active
    assert (sheet["C2"].value, sheet["C2"].data_type) == ("=1+1", "s")
    assert "sold as final.\nRefunds are issued" in sheet["E2"].value
    assert "approve" in sheet.data_validations.dataValidation[0].formula1
    with pytest.raises(InputError, match="exists"):
        dataset.command("review", out="sheet.xlsx")


@pytest.mark.parametrize("format", ["xlsx", "csv:Text - txt - csv (StarCalc):59,34,76"])
def test_comes_back_sorted_and_saved_by_libreoffice(dataset, rows, format):
    ids = [row["id"] for row in rows[:5]]
    entries = [
        {"Verdict": " Approve", "Reviewer": "QA"},
        {"Verdict": "must pass", "Corrected answer": "3/4 é"},
        {"Verdict": "REJECT", "Comment": "Unclear"},
        {"Question": "Typed over?"},
        {"Verdict": "unanswerable"},
    ]
    fill("sheet.xlsx", dict(zip(ids, entries)))
    subprocess.run(
        ["soffice", "--headless", "--convert-to", format, "--outdir", "saved", "sheet.xlsx"],
        check=True,
    )
    saved = f"saved/sheet.{format[:4].strip(':')}"
    assert take(dataset, saved)["rows"] == 5
    now = [dataset.command("show", id) for id in ids]
    assert [row["status"] for row in now] == [
        "approved",
        "approved",
        "rejected",
        "draft",
        "approved",
    ]
    assert (now[1]["answer"], now[1]["must_pass"], now[2]["note"]) == ("3/4 é", True, "Unclear")
    assert (now[3]["question"], now[4]["expect"]) == ("Typed over?", "refuse")
    assert {row["reviewer"] for row in now} == {"QA"}
    again = take(dataset, saved)
    assert (again["commit"], again["disagreements"], again["refused"]) == (None, [], [])


def test_reports_changes_and_disagreements(dataset, rows):
    agreed, disputed, changed, later = (row["id"] for row in rows[:4])
    approve, reject = {"Verdict": "approve"}, {"Verdict": "reject"}
    fill("first.xlsx", dict.fromkeys([agreed, disputed, changed, later], approve))
    fill("second.xlsx", {agreed: approve, disputed: reject})
    dataset.edit(changed, set={"answer": "Another."})
    report = take(dataset, "first.xlsx", "second.xlsx")
    assert report["disagreements"] == [{"id": disputed, "detail": "first approves; second rejects"}]
    assert [entry["id"] for entry in report["changed_meanwhile"]] == [changed]
    assert {row["id"]: row["reviewer"] for row in dataset.rows(status="approved")} == {
        agreed: "first, second",
        later: "first",
    }
    report = take(dataset, fill("third.xlsx", {later: reject}))
    assert report["disagreements"] == [
        {"id": later, "detail": "first has approved it; third rejects"}
    ]


def test_a_reviewer_can_amend_and_a_second_one_adds(dataset, rows):
    one, other = rows[0]["id"], rows[1]["id"]
    take(
        dataset,
        fill(
            "a.xlsx",
            {
                one: {"Verdict": "approve", "Corrected answer": "tpyo"},
                other: {"Verdict": "reject", "Comment": "Vague."},
            },
        ),
    )
    take(dataset, fill("a.xlsx", {one: {"Verdict": "must pass", "Corrected answer": "typo"}}))
    take(dataset, fill("b.xlsx", {other: {"Verdict": "reject", "Comment": "Wrong."}}))
    mended, rejected = (dataset.command("show", id) for id in (one, other))
    assert (mended["answer"], mended["must_pass"]) == ("typo", True)
    assert (rejected["note"], rejected["reviewer"]) == ("Vague. Wrong.", "a, b")
    dataset.edit(one, set={"answer": "Theirs."})
    assert take(dataset, fill("a.xlsx", {one: {"Corrected answer": "Mine."}}))["changed_meanwhile"]


def test_letters_lost_to_an_encoding_are_no_correction(dataset):
    id = dataset.add("Where?", "In Łódź", tag="odd", set={"holdout": False})["id"]
    dataset.command("review", out="blank.xlsx", tag="odd")
    take(dataset, fill("a.xlsx", {id: {"Verdict": "approve", "Answer": "In ?ód?"}}))
    assert dataset.command("show", id)["answer"] == "In Łódź"


def test_an_unknown_verdict_applies_nothing(dataset, rows):
    fill("sheet.xlsx", {rows[0]["id"]: {"Verdict": "approve"}, rows[1]["id"]: {"Verdict": "maybe"}})
    with pytest.raises(InputError, match=r"row \d+: 'maybe' is not a verdict"):
        take(dataset, "sheet.xlsx")
    assert len(git("log", "--oneline").splitlines()) == 1
