"""Makes test rows from a folder of Markdown with DeepEval's synthesizer, and prints how many.

    python bench/deepeval_generate.py FOLDER BASE_URL ROWS CONCURRENCY

It needs what ragas_generate.py does, with deepeval, chromadb and langchain-text-splitters. DeepEval
has no count of rows, so it is given just enough documents for them.
"""

import os
import sys
from pathlib import Path

from ragas_generate import stay_offline


def main() -> None:
    folder, base_url, rows, concurrency = sys.argv[1:]
    stay_offline()
    os.environ.update(
        DEEPEVAL_TELEMETRY_OPT_OUT="1",
        ANONYMIZED_TELEMETRY="False",
        OPENAI_API_KEY="dummy",
        OPENAI_BASE_URL=base_url,
    )
    os.chdir(Path(folder).parent)  # It keeps files in the current folder.
    import tiktoken
    from deepeval.synthesizer import Synthesizer
    from deepeval.synthesizer.config import ContextConstructionConfig

    # Its splitter would download GPT-2's vocabulary. This one makes fewer chunks, in its favour.
    tiktoken.registry.ENCODINGS["gpt2"] = tiktoken.get_encoding("cl100k_base")
    # Two rows a context is its default.
    paths = [str(path) for path in sorted(Path(folder).rglob("*.md"))[: int(rows) // 2]]
    synthesizer = Synthesizer(model="gpt-4.1", max_concurrent=int(concurrency))
    contexts = ContextConstructionConfig(critic_model="gpt-4.1", max_contexts_per_document=1)
    print(len(synthesizer.generate_goldens_from_docs(paths, context_construction_config=contexts)))


if __name__ == "__main__":
    main()
