"""How the regression gate decides. Nothing is timed here."""

from pathlib import Path


def test_a_slowdown_past_the_margin_or_a_changed_answer_fails(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent)
    from bench.gate import MARGINS, Result, failures

    before = dict.fromkeys(["faster", "within", "slower", "wrong"], Result(1000, 7))
    after = {
        "faster": Result(10, 7),
        "within": Result(1049, 7),
        "slower": Result(1051, 7),
        "wrong": Result(10, 8),
    }
    assert failures(before, after, MARGINS["instructions"]) == {
        "slower": "SLOWER",
        "wrong": "DIFFERENT ANSWERS",
    }
