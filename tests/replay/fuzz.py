"""Feeds replay damaged scene scripts and Wavefront files.

usage: fuzz.py REPLAY FIRST_SEED RUNS

Each run must succeed or name a bad line, print only JSON, and draw only well-formed SVG.
"""

import json
import random
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

SCRIPT = Path(__file__).with_name("every-op.jsonl").read_bytes()
MESH = b"# a comment\nv 0 0 0\nv 1 0 0\nv 1 1 0 1\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3 4\nf -1 -2 -3\n"
TOKEN = re.compile(rb'"[^"\n]*"|-?[\d.]+|\[[^\[\]\n]*\]|\w+')
ODD_VALUES = [
    *b"0 -0 -1 31 32 0.5 1e-45 1e-7 999 131072 1e9 1e39 1e999 4294967295 4294967296 -9223372036854775808".split(),
    *b'NaN inf null true [] [[]] {} "" "\\u0000" "\\ud800" "\\uffff" "]]></svg>" "." "missing.obj"'.split(),
    b"[" * 5000,
    b"9" * 400,
]
ODD_BYTES = [b"", b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b'"', b"\\", b"/", b",", b"\xe2\x80"]
MEMORY_BYTES = 4 << 30
SECONDS = 60


def damage(text: bytes, dice: random.Random) -> bytes:
    tokens = list(TOKEN.finditer(text))
    if not tokens:
        return text
    token, place, lines = dice.choice(tokens), dice.randrange(len(text)), text.splitlines(keepends=True)
    match dice.randrange(8):
        case 0:
            return text[:place] + dice.choice(ODD_BYTES) + text[place + dice.randrange(3) :]
        case 1:
            return text[:place]
        case 2:
            lines.insert(dice.randrange(len(lines)), dice.choice(lines))
            return b"".join(lines)
        case 3:
            return text[: token.start()] + dice.choice(tokens).group() + text[token.end() :]
        case _:
            token = dice.choice([token, *dice.choices(list(re.finditer(rb"-?\d[\d.]*", text)) or tokens, k=2)])
            return text[: token.start()] + dice.choice(ODD_VALUES) + text[token.end() :]


def refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def is_accepted(replay: str, folder: Path, threads: int) -> bool:
    picture = folder / "picture.svg"
    picture.unlink(missing_ok=True)
    command = [replay, str(folder / "scene.jsonl"), "--svg", str(picture), "--threads", str(threads)]
    run = subprocess.run(command, capture_output=True, check=False, timeout=SECONDS)
    for line in run.stdout.splitlines():
        json.loads(line, parse_constant=refuse_constant)
    if run.returncode == 0:
        ElementTree.parse(picture)
    elif run.returncode != 2 or not re.match(rb"replay: line \d+: ", run.stderr):
        raise ValueError(f"replay ended with status {run.returncode}: {run.stderr.decode(errors='replace')}")
    return run.returncode == 0


def main() -> None:
    replay, first, runs = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    accepted = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(first, first + runs):
            dice = random.Random(seed)
            # Ending early leaves a fuller world to draw.
            files = {"scene.jsonl": dice.choice([SCRIPT, SCRIPT.partition(b'{"op": "world"}')[0]]), "mesh.obj": MESH}
            for file in dice.choices(list(files), weights=[3, 1], k=dice.randint(1, 2)):
                files[file] = damage(files[file], dice)
            for file, text in files.items():
                (folder / file).write_bytes(text)
            try:
                accepted += is_accepted(replay, folder, threads=dice.randint(1, 2))
            except (ValueError, ElementTree.ParseError, subprocess.TimeoutExpired) as fault:
                sys.exit(f"Seed {seed}: {fault}\n" + b"\n".join(files.values()).decode(errors="backslashreplace"))
    print(f"{runs} damaged scripts, of which {accepted} were accepted")
    if not 0 < accepted < runs:
        sys.exit("A fuzzer whose scripts are all refused, or all accepted, tests little.")


if __name__ == "__main__":
    main()
