"""What a mock OpenAI-compatible server answers to Ragas 0.4.3's test-set generation.

Replies come from the text in the prompt. Constant ones would leave documents unsplit, and link
every node of Ragas's graph or none, so Ragas would not do its usual amount of work.
"""

import json
import math
import re
import zlib
from collections import Counter
from typing import Any

INPUT_MARKER = "\nNow perform the same with the following input\ninput: "
DIMENSIONS = 256
# The cosine of two texts with no word in common. At 0 hardly any summaries reach the 0.7 at which
# Ragas links them, and on a small corpus it then skips its abstract multi-hop queries.
BASELINE = 0.25
HEADING = re.compile(r"^#{2,3} .+", re.MULTILINE)
WORD = re.compile(r"\w+")
LONG_WORD = re.compile(r"\b[a-z]{7,}\b")
# A code span, or a capitalised word that does not start a sentence.
NAME = re.compile(r"(?<=`)[A-Za-z_][\w.]{2,}(?=[`(])|(?<=[a-z,] )[A-Z]\w{2,}")


def _commonest(pattern: re.Pattern[str], text: str, limit: int) -> list[str]:
    return [word for word, _ in Counter(pattern.findall(text)).most_common(limit)]


def _opening(text: str, words: int) -> str:
    return " ".join(text.split(maxsplit=words)[:words])


def _answer(prompt: str, data: dict[str, Any]) -> dict[str, Any]:
    text, limit = data.get("text", ""), data.get("max_num", 0)
    if prompt.startswith("Extract the most important max_num headlines"):
        # Verbatim and in order, because Ragas cuts the document where it finds them.
        headings = HEADING.findall(text)
        count = min(limit, len(headings))
        return {"headlines": [headings[i * len(headings) // count] for i in range(count)]}
    if prompt.startswith("Summarize"):
        return {"text": _opening(text, 120)}
    if prompt.startswith("Given a document summary and node content"):
        return {"score": 4}  # Ragas drops a chunk that scores 2 or less.
    if prompt.startswith("Extract the main themes"):
        return {"output": _commonest(LONG_WORD, text, limit) or _commonest(WORD, text, limit)}
    if prompt.startswith("Extract the named entities"):
        return {"entities": _commonest(NAME, text, limit) or _commonest(WORD, text, 1)}
    if prompt.startswith("Using the provided summary, generate a single persona"):
        # Ragas looks personas up by name, so different summaries need different names.
        name = f"Reader {zlib.crc32(text.encode()):08x}"
        return {"name": name, "role_description": f"Wants to know about {_opening(text, 12)}"}
    if prompt.startswith("Given a list of themes and personas"):
        return {"mapping": {persona["name"]: data["themes"] for persona in data["personas"]}}
    if prompt.startswith("Form combinations"):
        lists = [concepts for concepts in data["lists_of_concepts"] if concepts]
        pairs = [[a, b] for a in lists[0] for b in lists[-1] if a != b] if lists else []
        return {"combinations": pairs[: data["max_combinations"]]}
    if prompt.startswith("Generate a single-hop query"):
        return {"query": f"What is {data['term']}?", "answer": _opening(data["context"], 50)}
    if prompt.startswith("Generate a multi-hop query"):
        return {
            "query": f"What connects these passages on {' and '.join(data['themes'])}?",
            "answer": " ".join(_opening(context, 30) for context in data["context"]),
        }
    raise ValueError(f"unknown Ragas prompt: {prompt[:80]!r}")


def chat_reply(body: dict[str, Any]) -> str:
    """Returns the assistant's content for a chat request, or raises ValueError if it is unknown."""
    prompt = body["messages"][-1]["content"]
    # A retry after a parse failure has no marker in its last message, so it cannot go unnoticed.
    _, marker, rest = prompt.partition(INPUT_MARKER)
    if not marker:
        raise ValueError(f"not a Ragas prompt: {prompt[:80]!r}")
    data, _ = json.JSONDecoder().raw_decode(rest)
    return json.dumps(_answer(prompt, data))


def embedding(text: str) -> list[float]:
    """Returns a hashed bag of words, of unit length because Ragas takes dot products as cosines."""
    vector = [0.0] * (DIMENSIONS - 1)
    for word in WORD.findall(text.lower()) or [""]:
        vector[zlib.crc32(word.encode()) % len(vector)] += 1  # hash() differs between processes.
    scale = math.sqrt(1 - BASELINE) / math.hypot(*vector)
    return [math.sqrt(BASELINE), *(value * scale for value in vector)]
