"""Check that an installed lbfast is whole and works. Usage: python check_install.py CHECKOUT"""

import json
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import lbfast

source, installed = Path(sys.argv[1]).resolve() / "lbfast", Path(lbfast.__file__).resolve().parent
assert installed != source, "this is the checkout, not an installed copy"

wanted = [source / "py.typed", *source.glob("lexicon/data/*"), *source.glob("views/page/*/*")]
for kernel in source.rglob("*.pyx"):
    wanted += [kernel.with_suffix(".pyi"), kernel.with_suffix(EXTENSION_SUFFIXES[0])]
missing = [path for path in wanted if not (installed / path.relative_to(source)).exists()]
assert not missing, missing

command = Path(sys.executable).with_name("lbfast")
with tempfile.TemporaryDirectory() as folder:
    solved = subprocess.check_output([command, "solve", "ico mre gns apl", "--json"], cwd=folder)
    assert len(json.loads(solved)["chain"]) == 2
    subprocess.check_output([command, "grid", "cats", "--html", "board.html"], cwd=folder)
    assert "class GridPage" in Path(folder, "board.html").read_text("utf-8")
print(f"The installed package has all {len(wanted)} files looked for, and solves.")
