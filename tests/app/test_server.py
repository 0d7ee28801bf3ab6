"""What the server answers and refuses, on loopback."""

import http.client
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from samples import BOX, ELSEWHERE, serving, wait_until

HOPELESS = {"board": "\n".join(["? " * 9] * 9), "rules": "boggle"}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def request(server, path, body=None, wait=True, **headers):
    link = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    link.request(
        "GET" if body is None else "POST",
        path,
        body if isinstance(body, bytes | None) else json.dumps(body),
        headers,
    )
    if not wait:
        return link
    response = link.getresponse()
    text = response.read().decode()
    link.close()
    return response.status, json.loads(text) if text.startswith("{") else text


def test_only_its_own_pages_may_ask(server):
    own = f"127.0.0.1:{server.port}"
    assert request(server, "/")[0] == request(server, "/box", Origin=f"http://{own}")[0] == 200
    for headers in ({"Host": "other.invalid"}, {"Origin": "http://other.invalid"}, {"Origin": "null"}):
        assert request(server, "/", **headers)[0] == request(server, "/api/grid", {}, **headers)[0] == 403


def test_answers_are_those_of_the_command(server, cli):
    answer = request(server, "/api/grid", {"board": "cat ers", "rules": "ruzzle"})[1]
    for entry in answer["words"]:
        del entry["distance"]
    assert json.loads(cli("grid", "cat", "ers", "--rules", "ruzzle", "--json")[1]).items() <= answer.items()
    question = {"box": BOX, "played": [], "exclude": [], "hints": 0, "chains": 5}
    answer, printed = (
        request(server, "/api/box", question)[1]["answers"],
        json.loads(cli("solve", BOX, "--json")[1]),
    )
    assert [chain["words"] for chain in answer["chains"]] == printed["chains"] and answer["count"] == printed[
        "count"
    ]
    assert "programs" not in json.dumps(request(server, "/api/box", question | {"chains": 0, "hints": 2})[1])


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/common.js", None, 404),
        ("/api/other", {}, 404),
        ("/api/grid", b"[", 400),
        ("/api/grid", {"board": 3}, 400),
        ("/api/grid", {"board": "cats", "rules": "chess"}, 400),
        ("/api/grid/open", {"file": __file__}, 400),
        ("/api/box", {"box": BOX, "puzzle": {"sides": BOX, "dictionary": __file__}}, 400),
        ("/api/grid", b" " * ((4 << 20) + 1), 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests(server, path, body, status):
    assert request(server, path, body)[0] == status


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_hopeless_board_is_stopped_and_holds_nothing_up():
    def threads():
        return set(Path(f"/proc/{server.pid}/task").iterdir())

    with serving(seconds=3600) as server:  # so that only hanging up can stop the work
        assert request(server, "/")[0] == 200
        idle = threads()
        dropped = request(server, "/api/grid", HOPELESS, wait=False)
        wait_until(lambda: threads() - idle)
        assert request(server, "/api/grid", {"board": "cats", "rules": "boggle"})[1]["count"] > 3
        dropped.close()
        wait_until(lambda: threads() <= idle)


@pytest.mark.parametrize(
    ("route", "question", "advice"),
    [
        ("grid", HOPELESS, "fewer blanks"),
        (
            "box",
            {"box": "abcde fghij klmno prstu", "played": [], "exclude": [], "hints": 1, "chains": 999},
            "a box with",
        ),
    ],
)
def test_a_question_is_stopped_at_the_time_limit(route, question, advice):
    with serving(seconds=0.05) as hasty:
        status, answer = request(hasty, f"/api/{route}", question)
    assert status == 504 and f"stopped after 0.05 seconds; try {advice}" in answer["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="sends Ctrl-C as a signal")
def test_ctrl_c_during_a_question_is_quiet(capfd):
    with serving() as running:
        link = request(running, "/api/grid", HOPELESS, wait=False)
        assert request(running, "/")[0] == 200  # so the first has been taken up
        os.kill(running.pid, signal.SIGINT)
        assert link.getresponse().status == 503
        os.waitid(os.P_PID, running.pid, os.WEXITED | os.WNOWAIT)
    assert capfd.readouterr().err.count("\n") == 1  # which says where the pages are


def test_a_busy_port_gets_one_line(server, cli):
    status, out, err = cli("serve", "--port", server.port, "--no-browser")
    assert (status, out, err.count("\n")) == (2, "", 1) and "--port" in err
    assert f"port {server.port}: it is already in use" in err


@pytest.mark.skipif(sys.platform != "linux", reason="uses a shell script as the browser")
def test_it_opens_the_browser_and_stops_at_ctrl_c(write):
    pytest.importorskip("uvicorn")
    (browser := write('#!/bin/sh\necho "opened $1"\n', "browser")).chmod(0o755)
    command, env = (
        [sys.executable, "-m", "lbfast", "serve", "--port", "0"],
        os.environ | {"BROWSER": str(browser)},
    )
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env, cwd=ELSEWHERE
    ) as process:
        address = process.stdout.readline()
        opened = process.stdout.readline()
        process.send_signal(
            signal.SIGTERM if signal.getsignal(signal.SIGINT) == signal.SIG_IGN else signal.SIGINT
        )
        assert (
            opened == f"opened {address.strip()}box\n"
            and "Traceback" not in process.communicate(timeout=30)[1]
        )
