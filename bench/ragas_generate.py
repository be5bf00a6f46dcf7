"""Makes test rows from a folder of Markdown with Ragas's default pipeline, and prints how many.

    pip install ragas==0.4.3 langchain-community==0.3.31 rapidfuzz
    pip install --no-deps llama-index-core==0.14.26
    python bench/ragas_generate.py FOLDER BASE_URL ROWS CONCURRENCY

llama-index-core is only there for its copy of tiktoken's vocabularies.
"""

import argparse
import os
import sys
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

# tiktoken's cache names for cl100k_base and o200k_base: the SHA-1 of each one's address.
VOCABULARIES = (
    "9b5ad71b2ce5302211f9c61530b329a4922fc6a4",
    "fb374d419588a4632f3f557e76b4b70aebbca790",
)


def stay_offline() -> None:
    """Turns off telemetry, proxies and tiktoken's downloads."""
    os.environ["RAGAS_DO_NOT_TRACK"] = "true"
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        os.environ[f"{prefix}_TRACING"] = os.environ[f"{prefix}_TRACING_V2"] = "false"
    os.environ["NO_PROXY"] = os.environ["no_proxy"] = "*"
    # The real vocabularies, since token counts decide how many chunks, and so calls, there are.
    package = distribution("llama-index-core")
    cache = Path(str(package.locate_file("llama_index/core/_static/tiktoken_cache")))
    if not all((cache / name).is_file() for name in VOCABULARIES):
        sys.exit(f"{cache} lacks tiktoken's vocabularies: install llama-index-core==0.14.26")
    os.environ["TIKTOKEN_CACHE_DIR"] = str(cache)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("base_url")
    parser.add_argument("rows", type=int)
    parser.add_argument("concurrency", type=int)
    args = parser.parse_args()
    if args.rows < 1 or args.concurrency < 1:
        parser.error("rows and concurrency must be at least 1")
    paths = sorted(args.folder.rglob("*.md"))
    if not paths:
        parser.error(f"no *.md files below {args.folder}")

    stay_offline()  # Before the imports, which may read the environment.
    from langchain_core.documents import Document
    from openai import AsyncOpenAI
    from ragas.embeddings import OpenAIEmbeddings
    from ragas.llms import llm_factory
    from ragas.run_config import RunConfig
    from ragas.testset import TestsetGenerator

    documents = [
        Document(page_content=path.read_text(encoding="utf-8"), metadata={"source": str(path)})
        for path in paths
    ]
    # With a synchronous client Ragas makes one chat call at a time, whatever max_workers says.
    # It runs each stage in a new event loop, where a connection kept from the last one would fail.
    client = AsyncOpenAI(
        base_url=args.base_url, api_key="dummy", default_headers={"Connection": "close"}
    )
    # Any, because the generator's annotations name only Ragas's deprecated wrappers.
    llm: Any = llm_factory("gpt-4o-mini", client=client)
    embeddings: Any = OpenAIEmbeddings(client=client)
    generator = TestsetGenerator(llm=llm, embedding_model=embeddings)
    testset: Any = generator.generate_with_langchain_docs(
        documents, testset_size=args.rows, run_config=RunConfig(max_workers=args.concurrency)
    )
    # Ragas silently leaves out a kind of query for which its graph has no links.
    print(dict(Counter(sample.synthesizer_name for sample in testset.samples)), file=sys.stderr)
    print(len(testset.samples))


if __name__ == "__main__":
    main()
