import json
import signal
from pathlib import Path
from urllib.parse import urlsplit

from conftest import git


def test_needs_the_token_the_host_and_the_origin(dataset, serve):
    server = serve()
    address = urlsplit(server.url)
    assert address.hostname == "127.0.0.1"
    call = server.url + "api/overview"
    assert server.send(call, b"{}", Origin=f"http://{address.netloc}")[0] == 200
    assert server.send(f"http://{address.netloc}/")[0] == 403
    assert server.send(call.replace(address.path, f"/{'0' * 32}/"), b"{}")[0] == 403
    assert server.send(call, b"{}", Host="rebound.example")[0] == 403
    assert server.send(call, b"{}", Origin="http://other.example")[0] == 403
    assert server.send(server.url + "../goldsmith.toml")[0] in (403, 404)
    for body in (b"[", b"[]", b'{"id": 3, "call": 4}'):
        assert server.send(server.url + "api/decide", body)[0] == 400


def test_a_sitting_is_one_commit(dataset, serve):
    server = serve()
    first, *others = server.queue()[:20]
    server.decide(first, call="reject", comment="Unclear")
    for id in others:
        server.decide(id, call="approve")
    server.ask("undo")
    assert server.stop() == 0
    assert git("log", "--format=%s").splitlines()[:-1] == [
        "Review 19 rows: 18 approved, 1 rejected"
    ]
    row = dataset.command("show", first)
    assert (row["status"], row["note"], row["reviewer"]) == ("rejected", "Unclear", "QA")


def test_a_decision_survives_a_kill_and_a_cut_line(dataset, serve):
    server = serve()
    id = server.queue(holdout=True)[0]
    server.decide(id, call="approve")
    server.stop(signal.SIGKILL)
    with open("golden/.git/goldsmith/decisions.jsonl", "a") as journal:
        journal.write('\n{"file": "ro')
    assert [row["id"] for row in dataset.rows(holdout=True, status="approved")] == [id]
    assert git("status", "--porcelain") == ""


def test_a_row_that_changed_meanwhile_is_refused(dataset, serve):
    server = serve()
    id, other = server.queue()[:2]
    seen = server.ask("row", id=id)
    server.decide(other, call="approve")
    dataset.edit(id, set={"topic": "theirs"})
    server.ask("decide", 409, id=id, version=seen["version"], call="approve")
    assert server.ask("row", id=id)["row"]["topic"] == "theirs"
    dataset.edit(other, set={"topic": "theirs"})
    server.ask("undo", 409)
    assert dataset.command("show", other)["status"] == "approved"


def test_hand_edits_and_plain_git_are_never_overwritten(dataset, serve, caplog):
    server = serve()
    clashing, apart, later = server.queue()[:3]
    server.decide(clashing, call="approve")
    server.decide(apart, call="approve")
    file = next(Path("golden/rows").iterdir())
    rows = json.loads(file.read_text())
    next(row for row in rows if row["id"] == clashing)["topic"] = "by hand"
    file.write_text(json.dumps(rows, indent=2))
    server.decide(later, 409, call="approve")
    git("commit", "-am", "By hand")
    dataset.edit(later, set={"topic": "other"})
    assert "refused-decisions.jsonl" in caplog.text
    assert [dataset.command("show", id)["status"] for id in (clashing, apart)] == [
        "draft",
        "approved",
    ]
    assert clashing in server.queue()


def test_follows_the_command_lines_rules(dataset, serve):
    server = serve()
    one, other = [row for row in dataset.rows(kind="factual")][:2]
    assert "already" in server.decide(one["id"], 400, question=other["question"])["error"]
    assert (
        "not in" in server.decide(one["id"], 400, evidence=[{"quote": "Invented words."}])["error"]
    )


def test_search_and_counts_follow_decisions(dataset, serve):
    server = serve()
    id = server.queue()[0]
    server.decide(id, question="Do zebras get sabbaticals?", call="approve")

    def found(**filters):
        return [row["id"] for row in server.ask("search", **filters)["rows"]]

    assert found(search="Zebra sabbatical") == found(status="approved") == found(search=id) == [id]
    assert found(search="zebra", holdout=True) == []
    assert set(found(search="leave", kind="factual")) >= {
        row["id"] for row in dataset.rows(search="leave", kind="factual")
    }
    overview, stats = server.ask("overview"), dataset.command("stats")
    assert overview["topics"] == stats["topics"]
    assert {count["name"]: count["rows"] for count in overview["statuses"]} == stats["statuses"]
