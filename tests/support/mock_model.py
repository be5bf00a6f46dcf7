#!/usr/bin/env python3
"""A model server on loopback, for the tests and the benchmark.

    mock_model.py serve          writes the file "port", and serves until its input closes
    mock_model.py batch IN OUT   answers a batch file

It speaks OpenAI's, Anthropic's and Ollama's APIs, and logs each request to requests.jsonl. The
first requests get the responses in script.json, if there is one, and the rest are played straight:
a question names a line by some of its words, and the check finds the line that has them.
Any other request, such as for a webhook or Langfuse, gets only what the script has for its path.
"""

import hashlib
import json
import random
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def lines_of(prompt):
    return [(int(n), text) for n, text in re.findall(r"^\[(\d+)\] (.*)$", prompt, re.M)]


def words_of(line):
    return " ".join(re.findall(r"[^\W\d]+", line)[:7]).lower()


def draft(prompt):
    lines = [line for line in lines_of(prompt) if len(words_of(line[1]).split()) >= 4]
    rows = []
    salt = hashlib.sha256(prompt.encode()).hexdigest()[:6]
    for index, kind in enumerate(re.findall(r"^- (\w+): ", prompt, re.M) if lines else []):
        cited = [lines[0 if kind in ("paraphrase", "noisy") else index % len(lines)]]
        if kind == "multi_hop":
            cited = [lines[0], lines[-1]]
        marks = " ".join(f"<{words_of(text)}>" for _, text in cited)
        mood = {"unanswerable": "Unsaid", "false_premise": "Wrongly"}.get(kind, "About")
        answer = " ".join(text for _, text in cited)
        rows.append(
            {
                "kind": kind,
                "cite": [number for number, _ in cited],
                "question": f"{mood} {marks}, q{salt}{index} r{salt}{index} s{salt}{index}?",
                "answer": "It says: " + answer,
                "key": answer,
                "search": "",
                "planted": answer + " 99" if kind == "contradictory" else "",
            }
        )
    return {"rows": rows}


def check(prompt):
    lines = lines_of(prompt)
    answers = []
    for number, question in re.findall(r"^(\d+)\. (.*)$", prompt, re.M):
        marks = re.findall(r"<(.*?)>", question)
        found = [line for line in lines if words_of(line[1]) in marks]
        answer = " ".join(text for _, text in found)
        verdict = "false_premise" if question.startswith("Wrongly") else "answered"
        if question.startswith("Unsaid") or {words_of(text) for _, text in found} != set(marks):
            verdict = "not_found"
        elif any(text.endswith(" 99") for _, text in found):
            verdict = "conflict"
        answers.append(
            {
                "question": int(number),
                "clear": True,
                "cite": [number for number, _ in found],
                "answer": answer,
                "key": answer,
                "verdict": verdict,
                "also": [],
            }
        )
    return {"answers": answers}


def judge(prompt):
    """An answer is right, and supported, if it has the word "right"."""
    is_right = "right" in json.loads(prompt.rpartition("\n\n")[2])["answer"]
    if '{"claims"' in prompt:
        claims = [("It is said.", True), ("It is so.", is_right)]
        return {"claims": [{"claim": c, "supported": s, "passage": 1} for c, s in claims]}
    if '"passes"' in prompt:
        return {"reason": "Tone.", "passes": is_right}
    verdict = {"refuses": False, "relevant": True, "fault": "none" if is_right else "incomplete"}
    return {"points": [{"point": "It is so.", "made": is_right}], "reason": "Sense.", **verdict}


def play(prompt):
    if prompt.startswith("List the personal data"):
        return json.dumps({"names": [], "addresses": []})
    if "The material follows as JSON" in prompt:
        return json.dumps(judge(prompt))
    if "<groups>" in prompt:
        groups = re.findall(r"^(\d+)\. ", prompt, re.M)
        return json.dumps({"topics": [{"group": int(n), "name": f"Named {n}"} for n in groups]})
    return json.dumps(draft(prompt) if '{"rows"' in prompt else check(prompt))


def envelope(path, prompt, text):
    used, made = len(prompt) // 4, len(text) // 4
    if path.endswith("/messages"):
        usage = {"input_tokens": used, "output_tokens": made}
        content = [{"type": "text", "text": text}]
        return {"content": content, "stop_reason": "end_turn", "usage": usage}
    if path.endswith("/api/chat"):
        counts = {"prompt_eval_count": used, "eval_count": made}
        return {"message": {"content": text}, "done_reason": "stop", **counts}
    choice = {"index": 0, "message": {"role": "assistant", "content": text}}
    usage = {"prompt_tokens": used, "completion_tokens": made, "total_tokens": used + made}
    return {"choices": [{**choice, "finish_reason": "stop"}], "usage": usage}


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, respond):
        """`respond(handler, body)` returns a dict of status, headers, body and delay."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        response = self.server.respond(self, body)
        time.sleep(response.get("delay", 0))
        payload = response["body"]
        payload = (payload if isinstance(payload, str) else json.dumps(payload)).encode()
        self.send_response(response.get("status", 200))
        for name, value in response.get("headers", {}).items():
            self.send_header(name, value)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload[:5] if response.get("cut") else payload)
        self.close_connection = self.close_connection or response.get("cut", False)

    do_GET = do_POST

    def log_message(self, *_):
        pass


def embeddings(texts):
    """Texts that end in the same word mean the same. The answers come in reverse order."""
    vectors = [random.Random(text.split()[-1]).choices([-1, 1], k=64) for text in texts]
    return {"data": [{"index": i, "embedding": v} for i, v in enumerate(vectors)][::-1]}


def serve():
    lock = threading.Lock()

    def respond(handler, body):
        if handler.path.endswith("/embeddings"):
            with lock, open("requests.jsonl", "a") as log:
                print(json.dumps({"path": handler.path, "body": body}), file=log)
            return {"body": embeddings(body["input"])}
        script = Path("script.json")
        prompt = body["messages"][-1]["content"] if "messages" in body else handler.path
        with lock, open("requests.jsonl", "a") as log:
            entry = {"path": handler.path, "headers": dict(handler.headers), "body": body}
            entry.update(time=time.time(), port=handler.client_address[1])
            print(json.dumps(entry), file=log)
            steps = json.loads(script.read_text()) if script.exists() else []
            step = next((s for s in steps if s.get("when", "") in prompt), {})
            if step and not step.get("always"):
                steps.remove(step)
                script.write_text(json.dumps(steps))
        if "messages" not in body:
            return step or {"status": 404, "body": {}}
        text = step["say"] if "say" in step else play(prompt)
        text = text if isinstance(text, str) else json.dumps(text)
        return {"body": envelope(handler.path, prompt, text), **step}

    Path("port.part").write_text(str(Server(respond).server_port))
    Path("port.part").rename("port")
    sys.stdin.read()


def answer_batch(source, target):
    with open(target, "w") as out:
        for line in reversed(Path(source).read_text().splitlines()):
            request = json.loads(line)
            prompt = request["body"]["messages"][-1]["content"]
            response = {"status_code": 200, "body": envelope(request["url"], prompt, play(prompt))}
            print(json.dumps({"custom_id": request["custom_id"], "response": response}), file=out)


if __name__ == "__main__":
    serve() if sys.argv[1] == "serve" else answer_batch(*sys.argv[2:])
