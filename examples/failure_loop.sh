#!/usr/bin/env bash
# A bad answer in production becomes a row that holds back a release until the fault is fixed.
set -euo pipefail
examples=$(cd "$(dirname "$0")" && pwd)
goldsmith() { "${GOLDSMITH:-$examples/../build/goldsmith}" -d golden "$@"; }
app() { printf 'python3 %q %q %s' "$examples/rag_app.py" "$examples/corpus" "$*"; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

goldsmith generate "$examples/corpus" --rows 60 >/dev/null
cat >>golden/goldsmith.toml <<'TOML'
[gate]
min_rows = 5
[gate.tag.regression.assembly]
evidence_kept = 1.0
TOML
goldsmith commit -m 'Gate on regressions'

echo '== Production cuts its context short, and a user complains.'
python3 - "$examples" >traces.jsonl <<'PYTHON'
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path.append(sys.argv[1])
from rag_app import Application
asked = {"id": "t-1", "question": "I'm Ana (ana@example.org). Are company cards good for cash withdrawals?"}
reply = Application(pathlib.Path(sys.argv[1], "corpus"), "context").reply(asked)
print(json.dumps({**asked, **reply, "feedback": "down", "config": {"release": "41"}}))
PYTHON

echo '== Promote it, and label it.'
goldsmith promote traces.jsonl --yes
goldsmith edit --status needs_label --set answer=No. --set must_pass=true \
  --set 'evidence=Company cards cannot be used for cash withdrawals.'

echo '== Freeze a release. The broken application fails its gate.'
goldsmith freeze v1 --allow-draft
goldsmith run --release v1 --command "$(app --break context)" -o broken.jsonl
if goldsmith gate broken.jsonl --release v1; then exit 1; fi

echo '== The fixed one passes.'
goldsmith run --release v1 --command "$(app)" -o fixed.jsonl
goldsmith gate fixed.jsonl --release v1
