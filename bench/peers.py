"""Times three jobs in Goldsmith, DVC, Oxen and Dolt, on the same rows, in the current folder.

Each peer works as its manual suggests for a table. DVC has no rows, so `sed`, `diff` and `grep` stand
in. Install `dvc` and `oxenai` in one environment. Only Goldsmith's export also runs a holdout guard.
"""

import csv
import json
import os
import shutil
import statistics
from contextlib import chdir
from pathlib import Path

from dataset import write_rows
from timing import GOLDSMITH, run

JOBS = ["Edit one row and commit", "Diff by row", "Export one topic of an old version"]
GIT = "git -c user.name=bench -c user.email=bench@localhost"
# PyPI's package has no command, so it is driven from the Python that is beside dvc.
OXEN = "$(dirname $(command -v dvc))/python -c \"import oxen, oxen.user; r = oxen.Repo('.');"
# The set-up, and then the jobs. $N counts the edits.
TOOLS = {
    str(GOLDSMITH): [
        "$TOOL import ../rows.jsonl && git -C golden tag old",
        "$TOOL edit row-$N --set answer=No.",
        "$TOOL diff HEAD~ HEAD",
        "$TOOL export --at old --topic $TOPIC -o out.jsonl",
    ],
    "dvc": [
        f"git init -q && dvc init -q && cp ../rows.jsonl . && dvc add -q rows.jsonl && git add -A && {GIT} commit -qm Add && git tag old",
        f'sed -i "/row-$N\\"/s/answer\\": \\"/&No. /" rows.jsonl && dvc add -q rows.jsonl && {GIT} commit -qam Edit',
        "dvc get -q -f . rows.jsonl --rev HEAD~ -o ../before.jsonl && { diff ../before.jsonl rows.jsonl || true; }",
        'dvc get -q -f . rows.jsonl --rev old -o ../before.jsonl && grep "topic\\": \\"$TOPIC\\"" ../before.jsonl > ../out.jsonl',
    ],
    "oxen": [
        f"cp ../rows.csv . && {OXEN} oxen.user.config_user('bench', 'bench@localhost'); r.init(); r.add('rows.csv'); r.commit('Add')\"",
        f"sed -i \"s/^row-$N,factual,/&No. /\" rows.csv && {OXEN} r.add('rows.csv'); r.commit('Edit')\"",
        f"{OXEN} from oxen.diff.diff import diff; now, old = r.log()[:2]; print(diff('rows.csv', 'rows.csv', '.', old.id, now.id, keys=['id']).get())\"",
        f"{OXEN} import polars as p; r.restore('rows.csv', source=r.log()[-1].id); p.scan_csv('rows.csv').filter(topic='$TOPIC').sink_ndjson('../out.jsonl'); r.restore('rows.csv')\"",
    ],
    "dolt": [
        "dolt config --global --add metrics.disabled true && dolt config --global --add versioncheck.disabled true && dolt config --global --add user.name bench && dolt config --global --add user.email bench@localhost.test"
        " && dolt init && dolt sql -q 'CREATE TABLE t(id VARCHAR(40) PRIMARY KEY, kind TEXT, question TEXT, answer TEXT, evidence TEXT, topic TEXT, tags TEXT)' && dolt table import -u t ../rows.csv && dolt commit -Am Add && dolt tag old",
        "dolt sql -q \"UPDATE t SET answer = 'No.' WHERE id = 'row-$N'; CALL DOLT_COMMIT('-am', 'Edit')\"",
        "dolt diff HEAD~ HEAD",
        "dolt sql -r json -q \"SELECT * FROM t AS OF 'old' WHERE topic = '$TOPIC'\" > ../out.json",
    ],
}


def time_tool(tool: str, topic: str) -> list[float]:
    """Medians of five."""
    setting = [
        f"TOOL={tool}",
        f"TOPIC={topic}",
        f"HOME={Path.cwd()}/home",
        "DVC_NO_ANALYTICS=1",
        "CI=1",
        "DOLT_DISABLE_EVENT_FLUSH=1",
    ]
    setup, *jobs = TOOLS[tool]
    times: list[list[float]] = [[] for _ in jobs]
    for folder in ("work", "home"):
        shutil.rmtree(folder, ignore_errors=True)
        Path(folder).mkdir()
    with chdir("work"):
        run(["env", *setting, "sh", "-c", setup])
        os.sync()
        for number in range(1000, 1005):
            for job, seconds in zip(jobs, times):
                seconds.append(run(["env", *setting, f"N={number}", "sh", "-c", job])[0])
    return list(map(statistics.median, times))


def compare() -> None:
    for count in (2_000, 200_000):
        write_rows(Path("rows.jsonl"), count, "natural")
        with open("rows.jsonl") as lines, open("rows.csv", "w", newline="") as table:
            rows = [json.loads(line) for line in lines]
            csv.writer(table, lineterminator="\n").writerows(
                [
                    rows[0].keys(),
                    *(
                        [v if isinstance(v, str) else json.dumps(v) for v in row.values()]
                        for row in rows
                    ),
                ]
            )
        times = {
            Path(tool).name: time_tool(tool, rows[0]["topic"])
            for tool in TOOLS
            if shutil.which(tool.replace("oxen", "dvc"))
        }
        own = times.pop(GOLDSMITH.name)
        for i, job in enumerate(JOBS):
            others = ", ".join(
                f"{tool} {seconds[i]:.2f} s ({seconds[i] / own[i]:.1f} times)"
                for tool, seconds in times.items()
            )
            print(f"| {job}, {count:,} rows | {own[i]:.3f} s | {others} | |", flush=True)
