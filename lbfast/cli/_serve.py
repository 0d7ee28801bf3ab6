"""`lbfast serve`."""

import threading
import webbrowser
from argparse import Namespace

import lbfast
from lbfast.cli._output import OK, note
from lbfast.cli._progress import slow_work
from lbfast.cli._words import words_within_rank


def serve(args: Namespace) -> int:
    try:
        from lbfast import app
    except ModuleNotFoundError as error:
        raise ImportError(f"serve needs {error.name}: install lbfast's 'app' extra") from None

    with app.listen(args.port) as listener:
        lexicon = words_within_rank(args)
        with slow_work("the word list"):
            lbfast.grid.prepare(lbfast.prepare(lexicon))
        address = "http://{}:{}/".format(*listener.getsockname())
        print(address, flush=True)
        note(f"Letter Boxed is at {address}box and the word grid at {address}, until Ctrl-C")
        if not args.no_browser:  # on a thread, since a browser that runs in the terminal does not return
            threading.Thread(target=webbrowser.open, args=[f"{address}box"], daemon=True).start()
        app.run(listener, lexicon)
    return OK
