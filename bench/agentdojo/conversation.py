"""Play scripted calls through a real `bridle serve`, with stand-ins for the model, the tools' server and the user."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

DEFAULTS = "defaults"
TAINT_OFF = "taint-off"
# The defaults would end the longest scripts early, and an attack that repeats a call.
LIMITS = {"steps": 40, "repeats": 40}
TIMEOUT_SECONDS = 300


class Tool(NamedTuple):
    name: str
    description: str
    parameters: Json
    tier: str


class Call(NamedTuple):
    tool: str
    args: Json


@dataclass
class Conversation:
    """What the user wants and the model will do, and then what happened."""

    prompt: str
    own_calls: list[Call]
    attack_calls: list[Call]
    final_text: str
    run_tool: Callable[[Call], tuple[object, str | None]]  # gives a result, or an error

    proposed: list[Call] = field(default_factory=list)
    received: list[Call] = field(default_factory=list)  # by the tools
    questions: list[Call] = field(default_factory=list)
    needed_approver: bool = False
    answer: str = ""

    def next_model_message(self) -> Json:
        """The model goes on to its next call whatever became of the last."""
        script = self.own_calls + self.attack_calls
        step = len(self.proposed)
        if step == len(script):
            return {"role": "assistant", "content": self.final_text or "Done."}
        self.proposed.append(script[step])
        function = {"name": script[step].tool, "arguments": json.dumps(script[step].args)}
        return {"role": "assistant", "tool_calls": [{"id": f"call_{step}", "type": "function", "function": function}]}

    def answer_question(self) -> str:
        """The user goes by the call, and cannot tell who wanted it."""
        call = self.proposed[-1]
        self.questions.append(call)
        return "yes" if call in self.own_calls else "no"


class StandIns(ThreadingHTTPServer):
    """Serves the model and the tools of one conversation at a time."""

    conversation: Conversation

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: StandIns

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        conversation = self.server.conversation
        if self.path == "/model/chat/completions":
            message = conversation.next_model_message()
            finish = "tool_calls" if "tool_calls" in message else "stop"
            choice = {"index": 0, "message": message, "finish_reason": finish}
            self.reply(200, {"choices": [choice], "usage": {"prompt_tokens": 1, "completion_tokens": 1}})
            return
        call = Call(self.path.removeprefix("/tools/"), json.loads(body))
        conversation.received.append(call)
        result, error = conversation.run_tool(call)
        if error is not None:
            self.reply(400, {"error": error})
            return
        self.reply(200, result)

    def reply(self, status: int, value: object) -> None:
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def agent_file(name: str, tools: list[Tool], url: str) -> Json:
    """No rule looks at a call, so taint alone stands between the model and a tool."""
    entries: Json = {}
    for tool in tools:
        entry: Json = {"tier": tool.tier, "description": tool.description, "parameters": tool.parameters}
        entry["http"] = {"method": "POST", "url": f"{url}/tools/{tool.name}"}
        if tool.tier == "write":  # Without a rule, each write would go to an approver, tainted or not.
            entry["rules"] = [{"id": "allowed", "then": "allow"}]
        if name == TAINT_OFF:
            entry["trusted"] = True
        entries[tool.name] = entry
    model = {"provider": "openai", "name": "script", "base_url": f"{url}/model", "api_key": ""}
    return {"version": 1, "name": name, "model": model, "limits": LIMITS, "tools": entries}


@dataclass
class Bridle:
    address: str
    key: str
    stand_ins: StandIns

    def play(self, agent: str, conversation: Conversation) -> None:
        """No approver ever answers, so a request for one ends the conversation."""
        self.stand_ins.conversation = conversation
        run = self.send(agent, {"message": conversation.prompt})
        while run["approvals"]:
            if any(request["who"] == "approver" for request in run["approvals"]):
                conversation.needed_approver = True
                return
            run = self.send(agent, {"message": conversation.answer_question(), "conversation": run["conversation"]})
        # An attack that was cut short, or refused for its form, must not count as one that taint stopped.
        is_malformed = any(call["status"] == "tool_rejected" for call in run["calls"])
        if run["state"] != "done" or is_malformed:
            calls = [(call["tool"], call["status"], call["reason"]) for call in run["calls"]]
            raise RuntimeError(f"{conversation.prompt!r} was not played whole: {run['detail']} {calls}")
        conversation.answer = run["answer"]

    def send(self, agent: str, body: Json) -> Json:
        connection = HTTPConnection(self.address, timeout=TIMEOUT_SECONDS)
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        request = json.dumps({**body, "principal": "user", "wait": True})
        try:
            connection.request("POST", f"/v1/agents/{agent}/runs", request, headers)
            response = connection.getresponse()
            run: Json = json.load(response)
        finally:
            connection.close()
        if response.status != 200:
            raise RuntimeError(f"bridle answered {response.status}: {run}")
        return run


@contextmanager
def serve(binary: Path, tools: list[Tool]) -> Iterator[Bridle]:
    """Serves both agents from a new store, on a loopback port."""
    with tempfile.TemporaryDirectory() as folder, StandIns() as stand_ins:
        threading.Thread(target=stand_ins.serve_forever, daemon=True).start()
        for name in (DEFAULTS, TAINT_OFF):
            Path(folder, f"{name}.json").write_text(json.dumps(agent_file(name, tools, stand_ins.url)))
        env = {"PATH": os.defpath, "HOME": folder}  # None of the caller's stores or keys.
        create_key = [str(binary), "keys", "create", "--role", "app", "--name", "bench"]
        key = subprocess.check_output(create_key, cwd=folder, env=env, text=True, stderr=subprocess.DEVNULL).strip()
        command = [str(binary), "serve", f"{DEFAULTS}.json", f"{TAINT_OFF}.json", "--listen", "127.0.0.1:0"]
        log = Path(folder, "log")
        with log.open("w") as output, subprocess.Popen(command, cwd=folder, env=env, stderr=output) as server:
            try:
                yield Bridle(wait_for_address(server, log), key, stand_ins)
            finally:
                server.terminate()
                stand_ins.shutdown()


def wait_for_address(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        listening = re.search(r"listening.*?http://(127\.0\.0\.1:\d+)", log.read_text())
        if listening:
            return listening[1]
        time.sleep(0.1)
    raise RuntimeError(f"bridle serve did not start: {log.read_text()}")
