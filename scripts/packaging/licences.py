"""Prints the licences of all that is linked into the shipped libraries.

usage: licences.py TARGET... -- NAME=FILE...

The crates come from cargo, for those targets. Each NAME=FILE is a part of the toolchain and its licence.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_crates(targets: list[str]) -> set[str]:
    """Each as `name vVERSION`. Build scripts and macros leave no code of their own in a library."""
    arguments = ["--edges", "normal,no-proc-macro", "--prefix", "none", *(f"--target={target}" for target in targets)]
    return {" ".join(line.split()[:2]) for line in cargo("tree", *arguments).splitlines()}


def standard_text(name: str, licence: str, authors: str) -> str:
    """For a crate that leaves its licence's text out."""
    if "Apache-2.0" in licence:
        return Path("LICENSE-APACHE").read_text(encoding="utf-8")
    if licence == "MIT" and authors:
        return Path("LICENSE-MIT").read_text(encoding="utf-8").replace("The Navi contributors", authors)
    sys.exit(f"{name} has no licence file to ship")


def main() -> None:
    split = sys.argv.index("--")
    targets, toolchain = sys.argv[1:split], sys.argv[split + 1 :]
    users: defaultdict[str, list[str]] = defaultdict(list)
    linked = linked_crates(targets)

    print("# Third-party licences\n\nNavi's libraries contain code from these projects.\n")
    print("| project | licence | authors |\n| --- | --- | --- |")
    metadata = cargo("metadata", "--format-version=1", *(f"--filter-platform={target}" for target in targets))
    for crate in json.loads(metadata)["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name not in linked or crate["source"] is None:
            continue
        authors = ", ".join(crate["authors"])
        print(f"| {name} | {crate['license']} | {authors} |")
        folder = Path(crate["manifest_path"]).parent
        files = sorted(file for file in folder.iterdir() if file.is_file() and file.name.upper().startswith(LICENCE_NAMES))
        texts = [file.read_text(encoding="utf-8") for file in files]
        for text in texts or [standard_text(name, crate["license"], authors)]:
            users[text.strip()].append(name)
    for name, _, path in (part.partition("=") for part in toolchain):
        print(f"| {name} | below | |")
        users[Path(path).read_text(encoding="utf-8").strip()].append(name)

    for text, names in users.items():
        print(f"\n## {', '.join(names)}\n\n````\n{text}\n````")


if __name__ == "__main__":
    main()
