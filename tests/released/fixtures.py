"""Finds what each release wrote. `write_fixtures.py` tells how a folder is made."""

import json
import lzma
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(folder.name for folder in HERE.glob("v[0-9]*"))


@cache
def read(release, name):
    return json.loads(lzma.decompress((HERE / release / f"{name}.json.xz").read_bytes()))
