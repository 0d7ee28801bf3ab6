"""`lbfast publish`."""

import datetime
from argparse import Namespace

from lbfast import Error
from lbfast._errors import located
from lbfast._io import name_of, read_text, write_folder
from lbfast._messages import plural
from lbfast.boxed.setting import entries_at, spans_of
from lbfast.cli._output import OK, note, print_json, say
from lbfast.cli._progress import slow_work
from lbfast.views import DAYS_FOLDER, Wording, days_of, site_files


def publish(args: Namespace) -> int:
    with located(name_of(args.wording or "the wording")):
        wording = Wording(None if args.wording is None else read_text(args.wording))
    with slow_work(name_of(args.archive)):
        days = days_of(entries_at(args.archive), args.until or datetime.date.max)
    if not days:
        raise Error(f"{name_of(args.archive)} has no puzzle" + f" up to {args.until}" * bool(args.until))
    removed = write_folder(args.folder, site_files(days, args.title, wording))
    if gone := [name for name in removed if name.startswith(DAYS_FOLDER)]:
        note(f"removed {plural(len(gone), 'day')} that the site had before")
    if later := [date for date in days if date > datetime.date.today()]:
        note(
            f"the page offers no day before it comes, but anyone can read the files for {spans_of(later)}; "
            "--until leaves them out"
        )
    if args.json:
        print_json({"folder": args.folder, "days": list(map(str, days))})
    else:
        say(f"{args.folder}: {plural(len(days), 'day')}, {spans_of(days)}")
    return OK
