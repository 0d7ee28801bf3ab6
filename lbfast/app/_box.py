"""The Letter Boxed page's questions, and their answers as JSON values."""

import hashlib
import itertools
import json
from dataclasses import asdict, replace

from lbfast import Box, Chain, Error, Lexicon, Puzzle, views
from lbfast._arguments import whole_number
from lbfast.app._fields import Json, field, file_text
from lbfast.boxed import Game, Report, Vocabulary, hinted_words, hints_toward, judge, unused, words_for
from lbfast.boxed.setting import Entry, entries_in, entry_for, puzzle_fields, puzzle_in, puzzle_of
from lbfast.lexicon import lost_letters, missing_accents, spelling_of, store_of, typed_words

LISTED_CHAINS = 1000
KEPT_ARCHIVES = 3
FAULTS_OF_THE_LIST = {"unknown", "excluded", "rare", "unused"}  # the game can go on despite these


def play(lexicon: Lexicon, question: Json) -> Json:
    """The played words judged, and only as many hints and chains as were asked for."""
    box, refused = Box(field(question, "box", str)), field(question, "exclude", list)
    puzzle = None if question.get("puzzle") is None else puzzle_of(question["puzzle"])
    opening = Report.of(Game(box, Vocabulary(words_for(puzzle, lexicon), refused)), puzzle)
    start, words = opening.game, opening.game.vocabulary.lexicon
    played = typed_words("played", field(question, "played", list), words)
    verdict, left = judge(start, played), unused(box, played)
    can_go_on = bool(left) and {problem.code for problem in verdict.problems} <= FAULTS_OF_THE_LIST
    answer: Json = {
        "box": box.sides,
        "playable": len(opening.playable()),
        "played": played,
        "verdict": asdict(verdict),
        "canGoOn": can_go_on,
        "fewestWords": None if left else opening.fewest_words(),
        "warning": lost_letters(words, box.letters) or missing_accents(words, box.letters),
        "hints": [],
        **_spelling(words),
    }
    hints = whole_number("hints", question.get("hints"), 0)
    chains = min(whole_number("chains", question.get("chains"), 0), LISTED_CHAINS)
    from_start = field(question, "fromStart", bool, False)
    if can_go_on and (hints or chains):
        report = replace(opening, game=Game(box, start.vocabulary, played))
        chain = report.best()
        every_hint = hints_toward(report.game, chain)
        answer["hinted"] = hinted_words(chain or (), len(played), hints)
        answer |= {"hints": every_hint[:hints], "hasMoreHints": hints < len(every_hint)}
        answer["answers"] = _chains(opening if from_start else report, chains) if chains else None
    elif chains:
        answer["answers"] = _chains(opening, chains)
    return answer


def _chains(report: Report, most: int) -> Json:
    def marked(chain: Chain | None) -> Json | None:
        if not chain:
            return None
        marks = {"official": chain == report.official, "perfect": report.is_perfect(chain)}
        return {"words": chain, "rare": report.rare(chain[len(report.game.played) :]), **marks}

    facts = views.box_json(report, report.best(), None)
    return facts | {
        "chains": list(map(marked, itertools.islice(report.chains(None, "common", False), most))),
        "safe": marked(facts["safe"]),
        "fewestLetters": marked(report.fewest_letters()),
        "hasMore": most < min(facts["count"], LISTED_CHAINS),
        "isRanked": store_of(report.game.vocabulary.lexicon).has_ranks(),
        "continues": bool(report.game.played),
    }


class PuzzleFiles:
    """The latest archives stay here, by their checksums, so that the page sends each only once."""

    def __init__(self) -> None:
        self._archives: dict[str, list[Entry]] = {}

    def open(self, question: Json) -> Json:
        """A puzzle in the form that the page keeps, which is the game's JSON; and an archive's days."""
        if "archive" in question:
            key = field(question, "archive", str)
            if (entries := self._archives.get(key)) is None:
                raise Error("the server no longer has this archive; open its file again")
        else:
            text = field(question, "text", str) if "text" in question else file_text(question)
            if len(entries := list(entries_in(text))) < 2:
                return {"puzzle": _as_kept(puzzle_in(entry_for(entries, None))), "archive": "", "days": []}
            key = _checksum(text)
            self._archives = dict([*self._archives.items(), (key, entries)][-KEPT_ARCHIVES:])
        days = [{"date": entry.date and str(entry.date), "line": entry.line} for entry in entries]
        if question.get("day") is None:
            return {"puzzle": None, "archive": key, "days": days}
        chosen = entries[whole_number("day", question["day"], 0, len(entries) - 1)]
        return {"puzzle": _as_kept(puzzle_in(chosen)), "archive": key, "days": days}


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _as_kept(puzzle: Puzzle) -> Json:
    """One that came with no words is played with the server's."""
    fields = puzzle_fields(puzzle)
    if puzzle.words is Lexicon.default():
        del fields["dictionary"], fields["commonRank"], fields["wordRanks"]
    return fields | {"id": _checksum(json.dumps(fields))}


def _spelling(words: Lexicon) -> Json:
    return {"foldAccents": spelling_of(words).fold_accents, "respell": spelling_of(words).respell}
