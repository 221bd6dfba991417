"""A class on one loopback server. Each learner has a kernel, and clicks as a browser would."""

import json
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import websocket

import calc
from benchmarks.report import at_most, p95
from tests.browser import driver

LEARNERS, CLICKS, PAUSE_SECONDS = 30, 30, 2


class Learner:
    def __init__(self, server: driver.Server, number: int) -> None:
        self.draw, self.position = random.Random(number), calc.Game.no_101().after()
        kernel = json.loads(server.request("/api/kernels", "POST", b"{}"))["id"]
        address = f"ws{server.url[4:]}/api/kernels/{kernel}/channels?token={server.token}"
        self.socket = websocket.create_connection(address, timeout=120, http_no_proxy=["127.0.0.1"])
        code = "import calc\ntool = calc.explore()\ndisplay(tool)\nprint(tool.board.link_id)"
        self.send("execute_request", {"code": code, "silent": False})
        while (message := self.receive())["msg_type"] != "stream":
            pass
        self.board = message["content"]["text"].strip()

    def send(self, kind: str, content: dict[str, Any]) -> None:
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": "class",
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self.socket.send(json.dumps(message | {"content": content}))

    def tell_board(self, content: dict[str, Any]) -> None:
        self.send(
            "comm_msg", {"comm_id": self.board, "data": {"method": "custom", "content": content}}
        )

    def receive(self) -> dict[str, Any]:
        message = json.loads(self.socket.recv())
        assert message["msg_type"] != "error", message
        assert message["content"].get("name") != "stderr", message
        return message

    def click(self) -> float:
        """Seconds until the board comes back. It must be this learner's own."""
        here = self.position
        cell = self.draw.choice(here.path + here.eligible)
        self.position = here.without(cell) if cell in here.path else here.reveal(cell)
        start = time.perf_counter()
        self.tell_board({"click": cell})
        while (content := self.receive()["content"]).get("comm_id") != self.board:
            pass
        elapsed, view = time.perf_counter() - start, content["data"]["state"]["state"]
        assert view["headline"].startswith(f"{self.position.support} of")
        assert {c["name"] for c in view["cells"] if c["kind"] == "revealed"} == set(
            self.position.path
        )
        self.tell_board({"settled": view["revision"]})  # So that the chart is redrawn too.
        return elapsed

    def play(self) -> list[float]:
        times, due = [], time.monotonic() + self.draw.uniform(0, PAUSE_SECONDS)
        for click in range(CLICKS):
            time.sleep(max(0, due + click * PAUSE_SECONDS - time.monotonic()))
            times.append(self.click())
        return times


def main() -> None:
    with TemporaryDirectory() as home, driver.serve_lab(Path(home)) as server:
        learners = [Learner(server, 0)]
        alone = p95(learners[0].play())
        with ThreadPoolExecutor(2) as pool:
            learners += pool.map(lambda number: Learner(server, number), range(1, LEARNERS))
        with ThreadPoolExecutor(LEARNERS) as pool:
            times = [seconds for played in pool.map(Learner.play, learners) for seconds in played]
        jupyter = psutil.Process(server.pid)
        memory = sum(process.memory_info().rss for process in [jupyter, *jupyter.children()])
    print(f"{len(times)} clicks, with no error and no crossed state")
    together = p95(times)
    at_most(f"p95 {together * 1e3:.1f} ms against {alone * 1e3:.1f} ms alone", together / alone, 3)
    at_most("Memory a learner, server included", memory / LEARNERS / 1e6, 250, " MB")


if __name__ == "__main__":
    main()
