"""`lbfast publish`."""

import datetime
from argparse import Namespace

from lbfast import Error
from lbfast._errors import located
from lbfast._io import name_of, read_text
from lbfast._messages import plural
from lbfast.boxed.setting import entries_at, spans_of
from lbfast.cli._output import OK, note, print_json, say
from lbfast.cli._progress import slow_work
from lbfast.views import Site, Wording, days_of


def publish(args: Namespace) -> int:
    site, until = Site(args.folder), args.until or datetime.date.max
    with located(name_of(args.wording or "the wording")):
        wording = None if args.wording is None else Wording(read_text(args.wording))
    with slow_work(name_of(args.archive)):
        days, later = days_of(entries_at(args.archive), until)
    site.add(days, args.replace_past)
    gone = site.remove_after(until, args.replace_past)
    if not site.boxes:
        when = f" up to {args.until}" if args.until else ""
        raise Error(f"{name_of(args.archive)} has no puzzle{when}")
    site.write(args.title, wording, [*later, *gone])
    if gone:
        note(f"removed {plural(len(gone), 'day')} that the site had before: {spans_of(gone)}")
    if early := [date for date in site.boxes if date > datetime.date.today()]:
        note(
            f"the page offers no day before it comes, but anyone can read the files for {spans_of(early)}; "
            "--until leaves them out"
        )
    if args.json:
        print_json({"folder": args.folder, "days": sorted(map(str, site.boxes))})
    else:
        say(f"{args.folder}: {plural(len(site.boxes), 'day')}, {spans_of(site.boxes)}")
    return OK
