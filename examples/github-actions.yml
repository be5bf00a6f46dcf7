# Copy to .github/workflows/rag.yml in your application's repository. docs/gate.md explains it.
name: RAG gate

on:
  pull_request:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  GOLDSMITH_DATASET: golden
  APPLICATION: python3 app.py # Reads and writes JSON Lines.
  RELEASE: v1 # Or v1@HASH, as freeze printed it.
  JUDGE: openai:gpt-5-mini

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq ca-certificates git zstd

      # The dataset is the submodule golden/, and Goldsmith's source is tools/goldsmith/.
      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Find Goldsmith's version
        id: goldsmith
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          git config --global --add safe.directory "$GITHUB_WORKSPACE/golden"
          echo "commit=$(git rev-parse HEAD:tools/goldsmith)" >> "$GITHUB_OUTPUT"
          echo "$GITHUB_WORKSPACE/tools/goldsmith/build" >> "$GITHUB_PATH"
          tools/goldsmith/scripts/install-packages

      - name: Cache the build
        id: build
        uses: actions/cache@v4
        with:
          path: tools/goldsmith/build/goldsmith
          key: goldsmith-debian-12-${{ steps.goldsmith.outputs.commit }}

      - if: steps.build.outputs.cache-hit != 'true'
        run: tools/goldsmith/scripts/build

      - name: Restore the judge's replies
        uses: actions/cache/restore@v4
        with:
          path: .judge
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-

      - name: Gate a smoke slice, or the frozen release with the regression rows
        shell: bash
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          rows=(--release "$RELEASE")
          [[ $GITHUB_EVENT_NAME != pull_request ]] || rows=(--sample 50)
          goldsmith verify
          goldsmith run "${rows[@]}" --command "$APPLICATION"
          goldsmith gate results.jsonl "${rows[@]}" --model "$JUDGE" --cache-dir .judge \
            --pin "commit=$GITHUB_SHA" --junit gate.xml --markdown gate.md --html gate.html

      # Replies are paid for, so they are kept when the gate fails too.
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: .judge
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}

      - if: always() && hashFiles('gate.md') != ''
        run: cat gate.md >> "$GITHUB_STEP_SUMMARY"

      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: rag-gate
          path: gate.*
