"""A player's commands: solve, check, hint, count and words."""

import itertools
import json
import math
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from numpy.typing import NDArray

import lbfast
from lbfast._errors import Error
from lbfast._messages import plural
from lbfast.boxed import Chain, Prefer, Report, hints_toward, judge, word_table_of
from lbfast.cli._games import box_and_chain, report_for, typed_box
from lbfast.cli._output import FAILED, OK, every_digit, note, print_json, print_lines, say
from lbfast.cli._words import split_words
from lbfast.lexicon import spelled
from lbfast.views import Line, box_lines, columns, word_colour

SHOWN_CHAINS = 5


def preferred(args: Namespace) -> Prefer:
    return None if args.prefer == "none" else args.prefer


def solve(args: Namespace) -> int:
    report = report_for(args, typed_box(args.box), split_words(args.played))
    if args.fewest_letters and args.max_words:
        raise Error("--fewest-letters takes in chains of any length, so it cannot go with --max-words")
    if args.fewest_letters and args.include:
        raise Error("--fewest-letters cannot go with --include")
    if args.fewest_letters:
        stream: Iterator[Chain] = filter(None, [report.fewest_letters()])
    else:
        stream = report.chains(args.max_words, preferred(args), args.lean)
    best = next(stream, None)
    if args.svg:
        lbfast.draw(report.game.box, best).save(args.svg)
    limit = args.limit or (None if args.all else SHOWN_CHAINS)
    chains = itertools.islice(itertools.chain([best] if best else [], stream), limit)

    if args.json:
        from lbfast.views import box_json

        _print_with_chains(box_json(report, best, args.max_words), chains)
    elif best is None:
        note(f"no solution: {report.why_none(args.max_words)}")
    elif args.all:
        print_lines(_line(report, chain) for chain in chains)
    else:
        if sys.stdout.isatty():
            print_lines([*box_lines(report.game.box, best), []])
        if args.fewest_letters:
            size = f"{plural(len(''.join(best)), 'letter')} in {plural(len(best), 'word')}."
            footer = f"{size} * marks a rare word." if report.rare(best) else size
            print_lines([_line(report, best), [(footer, "dim")]])
        else:
            _print_with_footer(report, list(chains), args.max_words)
    return OK if best else FAILED


def _line(report: Report, chain: Chain) -> Line:
    rare, line = report.rare(chain), []
    for nth, word in enumerate(chain):
        line += [(" - " if nth else "", "dim"), (f"{word}*" if word in rare else word, word_colour(nth))]
    marks = ["official"] if chain == report.official else []
    if report.is_perfect(chain):
        marks.append("perfect")
    return [*line, (f"  ({', '.join(marks)})", "bold")] if marks else line


def _print_with_footer(report: Report, chains: list[Chain], max_words: int | None) -> None:
    print_lines(_line(report, chain) for chain in chains)
    size = f"up to {plural(max_words, 'word')}" if max_words else plural(len(chains[0]), "word")
    with every_digit():
        footer = [f"{len(chains):,} of {plural(report.count(max_words), 'chain')} of {size}."]
    if any(map(report.rare, chains)):
        footer.append("* marks a rare word.")
    if report.official and report.official not in chains:
        footer.append(f"The official answer is {' - '.join(report.official)}.")
    print_lines([[(" ".join(footer), "dim")]])
    if report.rare(chains[0][len(report.game.played) :]) and (safe := report.safe()):
        print_lines([[("With only common words: ", "dim"), *_line(report, safe)]])


def _print_with_chains(facts: dict[str, Any], chains: Iterable[Chain]) -> None:
    """One JSON object, whose "chains" are written as they come."""
    with every_digit():
        sys.stdout.write(json.dumps(facts)[:-1] + ', "chains": [')
    sys.stdout.writelines((", " if nth else "") + json.dumps(chain) for nth, chain in enumerate(chains))
    sys.stdout.write("]}\n")


def check(args: Namespace) -> int:
    game, chain = box_and_chain(args)
    verdict = judge(game, chain)
    if args.json:
        print_json(asdict(verdict))
    elif not verdict:
        say("Not valid:", *(f"  {problem}" for problem in verdict.problems))
    elif verdict.minimal:
        say(f"Valid and minimal: {plural(len(chain), 'word')}.")
    else:
        say(f"Valid but not minimal: {len(chain)} words, where {Report.of(game).fewest_words()} would do.")
    return OK if verdict else FAILED


def hint(args: Namespace) -> int:
    report = report_for(args, typed_box(args.box), split_words(args.played))
    chain = report.best()
    hints = hints_toward(report.game, chain)
    if args.json:
        print_json({"hints": hints[: args.level]})
    else:
        say(*hints[: args.level])
        if args.level < len(hints):
            note(f"for more, use --level {args.level + 1}")
    return OK if chain else FAILED


def count(args: Namespace) -> int:
    report = report_for(args, typed_box(args.box), split_words(args.played))
    total = report.count(args.max_words)
    with every_digit():
        print_json({"count": total} if args.json else total)
    if not total:
        note(f"no solution: {report.why_none(args.max_words)}")
    return OK if total else FAILED


def words(args: Namespace) -> int:
    if args.played and not args.table:
        raise Error("--played needs --table")
    game = report_for(args, typed_box(args.box), split_words(args.played)).game
    start = spelled(game.vocabulary.lexicon, args.starts_with.strip())
    fitting = [word for word in Report.of(game).playable() if word.startswith(start)]
    if args.table:
        _print_table(word_table_of(game), start, args.json)
    elif args.json:
        print_json({"words": fitting})
    else:
        say(*fitting)
    if not fitting:
        note(f"no word that fits the box starts with {start!r}" if start else "no word fits the box")
    return OK if fitting else FAILED


def _print_table(table: NDArray[Any], start: str, as_json: bool) -> None:
    """The most used words first, then those of the shortest chains, then the commonest."""
    names = table.dtype.names or ()
    rows = [dict(zip(names, row)) for row in table.tolist() if row[0].startswith(start)]
    rows.sort(
        key=lambda row: (-row["uses"], row["anywhere"] or math.inf, row["as_next"] or math.inf, row["rank"])
    )
    if as_json:
        print_json({"words": rows})
    elif rows:
        wide, *others = (max(columns(str(row[name])) for row in [{name: name}, *rows]) for name in names)
        for word, *numbers in [names, *(row.values() for row in rows)]:
            cells = (f"{number or '-':>{width}}" for number, width in zip(numbers, others))
            say("  ".join([word + " " * (wide - columns(word)), *cells]))
