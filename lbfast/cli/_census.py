"""`lbfast census`."""

import logging
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing

from lbfast import Census, Error
from lbfast._messages import plural
from lbfast.boxed import Game, Report, Vocabulary
from lbfast.boxed.sliced import ARRANGEMENTS, census_letters, census_steps, count_sets
from lbfast.cli._output import OK, note, print_json, say
from lbfast.cli._progress import progress_bar
from lbfast.cli._words import load_words, vocabulary

BAR = 36  # characters in the longest
SHOWN_BOXES = 5


def census(args: Namespace) -> int:
    allowed = vocabulary(args, load_words(args))
    sets = count_sets(census_letters(allowed.lexicon, args.letters))
    with ExitStack() as stack:
        executor = _cluster(args.scheduler, stack) if args.scheduler else None
        steps = census_steps(allowed, args.letters, args.limit, args.checkpoint, args.workers, executor)
        result = next(stack.enter_context(closing(steps)))
        advance = stack.enter_context(progress_bar(min(sets, args.limit or sets), _sets_in(result)))
        try:
            for result in steps:
                advance(_sets_in(result), f"{plural(_sets_in(result), 'set')} of letters")
        except (KeyboardInterrupt, Error) as cause:
            stack.close()
            advice = "run it again to go on" if args.checkpoint else "with --checkpoint, it could go on later"
            progress = f"stopped after {plural(_sets_in(result), 'set')} of letters; {advice}"
            if isinstance(cause, Error):
                raise Error(f"{cause}, so the census {progress}") from None
            note(progress)
            raise
    if args.json:
        print_json({"counts": result.counts.tolist(), "hardest": result.hardest, "complete": result.complete})
    else:
        say(*_histogram(result), *_summary(result, sets), *_hardest(result, allowed))
    return OK


def _cluster(address: str, stack: ExitStack) -> Executor:
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise ImportError("--scheduler needs Dask: install lbfast's 'dask' extra") from None
    logging.disable()  # Dask logs a traceback for each task of a lost scheduler
    stack.callback(logging.disable, logging.NOTSET)
    try:
        client = stack.enter_context(Client(address))  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Error(f"cannot reach the scheduler {address}: {error}") from None
    if not client.nthreads():
        note("waiting for the cluster to have a worker")
        client.wait_for_workers(1)
    executor: Executor = client.get_executor()
    return executor


def _sets_in(result: Census) -> int:
    return int(result.counts.sum()) // ARRANGEMENTS


def _histogram(result: Census) -> Iterator[str]:
    counts = result.counts.tolist()
    for length in [*range(1, len(counts)), 0][: len(counts)]:
        label, boxes = plural(length, "word") if length else "no solution", counts[length]
        bar = "█" * round(BAR * boxes / max(counts)) or ("▏" if boxes else "")
        yield f"{label:>11}  {boxes:{len(f'{max(counts):,}')},}  {boxes / sum(counts):6.2%}  {bar}".rstrip()


def _summary(result: Census, sets: int) -> list[str]:
    done = (
        f"all {sets:,}"
        if result.complete
        else f"{_sets_in(result):,} of {sets:,} ({100 * result.share:.3g}%)"
    )
    return ["", f"Boxes: {result.counts.sum():,}. Sets of 12 letters: {done}."]


def _hardest(result: Census, allowed: Vocabulary) -> Iterator[str]:
    if result.hardest:
        shown = result.hardest[:SHOWN_BOXES]
        yield f"Hardest, at {plural(len(result.counts) - 1, 'word')} ({len(shown)} of {result.counts[-1]:,}):"
        for box in shown:
            yield f"  {box}  {' - '.join(Report.of(Game(box, allowed)).best() or ())}"
