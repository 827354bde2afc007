"""The workbench: a hand-sized request against the command, and beside the heaviest allowed ones."""

import json
import re
import subprocess
import tempfile
import time
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from random import Random
from statistics import median
from typing import Any

from benchmarks.timing import TRACER, fastest

SAKE = {"source": "bundled", "bundled": "sake"}


def post(port: int, action: str, files: Any = None, **fields: str) -> Any:
    body = {"fields": {name: [text] for name, text in fields.items()}, "files": files or {}}
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(
        "POST", f"/{action}?lang=ja", json.dumps(body), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    reply = json.loads(response.read().strip().split(b"\n")[-1])  # after any lines of progress
    assert not reply.keys() & {"error", "failure"}, reply
    return reply


def table(n: int, p: int, seed: int = 0) -> str:
    random = Random(seed)
    rows = [["", *(f"v{j}" for j in range(p))]]
    rows += [[f"o{i}", *(f"{random.uniform(0, 99):.1f}" for _ in range(p))] for i in range(n)]
    return "\n".join(map(",".join, rows))


def heaviest() -> dict[str, tuple[str, dict[str, Any]]]:
    """Each is at one of the limits in tracer/workbench/limits.py."""

    def pasted(n: int, p: int, **options: Any) -> dict[str, Any]:
        return {"source": "paste", "paste": table(n, p), **options}

    matrix = "\n".join(",".join(str(i * (j < i)) for j in range(i + 1)) for i in range(12))
    answers = [
        {"name": f"{i}.csv", "data": b64encode(matrix.encode()).decode()} for i in range(200)
    ]
    rooted = {"method": "average", "standardize": "columns"}
    return {
        "300 × 330, exact": ("solve/solution", pasted(300, 330, **rooted)),
        "100 × 980, exact": ("solve/solution", pasted(100, 980, **rooted)),
        "5,000 × 18": ("solve/solution", pasted(5000, 18, method="average")),
        "40 sheets of 12 objects": (
            "handout/save",
            {"source": "fresh", "size": "12", "variants": "40", "seed": "1"},
        ),
        "200 wrong answers": ("handout/save-marked", pasted(12, 2, files={"answers": answers})),
    }


def rows() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        command = [TRACER, "solve", "sake"]
        whole = fastest(
            lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True)
        )
    serve = [TRACER, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            yield from _measured(partial(post, port), whole)
        finally:
            server.terminate()


def _measured(send: Any, whole: float) -> Iterator[tuple[str, str, str]]:
    names = re.findall(r'name="(cell-[^"]+)"', send("practise/read", **SAKE)["parts"]["grid"])
    # Right but for the last merge, so that every known mistake is replayed.
    heights = "12.64 12.64 5.62 20 20 20 20 20 20 7.12 20 20 20 15.63 15.63"
    answer = dict(zip(names, heights.split(), strict=True))
    solve = partial(send, "solve/solution", **SAKE)
    diagnose = partial(send, "practise/diagnosis", **SAKE, **answer)
    for work, request in (("solving `sake`", solve), ("diagnosing a wrong answer", diagnose)):
        seconds = fastest(request, runs=7)
        measured = f"{seconds / whole:.2f} ({seconds * 1000:.0f} ms)"
        yield f"Workbench, {work}, against `tracer solve sake`", "at most 0.2", measured

    for work, (action, fields) in heaviest().items():
        with ThreadPoolExecutor(1) as pool:
            began, times = time.perf_counter(), []
            heavy = pool.submit(send, action, **fields)
            while not heavy.done():
                times.append(fastest(solve, runs=1))
                time.sleep(0.2)
            heavy.result()
        measured = f"median {median(times):.2f} s, worst {max(times):.2f} s"
        measured += f"; the heavy one took {time.perf_counter() - began:.1f} s"
        yield f"Workbench, solving `sake` during {work}", "under 1 s", measured
