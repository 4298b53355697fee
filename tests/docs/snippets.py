"""Compiles the fenced code of Markdown files.

usage: snippets.py BUILD_FOLDER PAGE...

A snippet that is no whole program goes into a function, where it may use the variables that `GIVEN` declares for its
language. One marked `text`, or not at all, is output and is not checked.
"""

import json
import re
import subprocess
import sys
import tempfile
import textwrap
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)
GIVEN = {
    "c": "extern NaviWorld world; extern NaviQuery query; extern NaviObstacle wall; extern NaviProfile profile;",
    "rust": "world: &mut World, from: Point, to: Point",
    "csharp": "public NaviWorld world; public Transform target; public Vector3 start, goal; public ProfileId profile;",
}


@dataclass
class Snippet:
    page: Path
    line: int
    language: str
    code: str


def run(*command: str | Path, text: str = "") -> None:
    subprocess.run(command, input=text, text=True, check=True, stdout=subprocess.PIPE)


def check_c(snippet: Snippet, _: Path) -> None:
    code = snippet.code
    if "main(" not in code:
        body = re.sub(r"^#include.*", "", code, flags=re.MULTILINE)
        headers = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "navi"))
        code = f"{headers}{GIVEN['c']}\nvoid snippet(void) {{\n{body}}}\n"
    compiler = ["cc", "-xc", "-std=c99"] if snippet.language == "c" else ["c++", "-xc++", "-std=c++17"]
    run(*compiler, "-pedantic", "-Wall", "-Werror", "-Wno-unused", "-Iinclude", "-fsyntax-only", "-", text=code)


def check_rust(snippet: Snippet, folder: Path) -> None:
    code = snippet.code
    if "fn main(" not in code:
        code = f"use navi::*;\nfn snippet({GIVEN['rust']}) -> Result<(), Error> {{\n{code}\nOk(()) }}"
    libraries = ["-L", f"{BUILD}/deps", "--extern", f"navi={BUILD}/libnavi.rlib"]
    options = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Aunused", f"--out-dir={folder}"]
    run("rustc", *options, *libraries, "-", text=code)


def add_csharp(snippet: Snippet, folder: Path) -> None:
    """They are compiled together, at the end."""
    name = re.sub(r"\W", "_", f"{snippet.page}_{snippet.line}")
    using = re.compile(r"^using (static )?[\w.]+;$", re.MULTILINE)
    usings = {match.group() for match in using.finditer(snippet.code)}
    code = using.sub("", snippet.code)
    if not re.search(r"^(\w+ )*(class|struct) ", code, re.MULTILINE):
        if not re.search(r"^(\[|public |private |protected )", code, re.MULTILINE):
            code = f"void Run() {{\n{code}\n}}"
        code = f"unsafe class Snippet : Given {{\n{code}\n}}"
    usings |= {f"using {space};" for space in ("System", "System.Collections.Generic", "NaviPathfinding", "UnityEngine")}
    given = f"class Given : MonoBehaviour {{ {GIVEN['csharp']} }}"
    lines = ["#nullable disable", "#pragma warning disable", *sorted(usings), f"namespace {name} {{", given, code, "}"]
    (folder / "Snippets").mkdir(exist_ok=True)
    (folder / "Snippets" / f"{name}.cs").write_text("\n".join(lines), encoding="utf-8")


def check_shell(snippet: Snippet, _: Path) -> None:
    run("shellcheck", "--shell=bash", "--severity=error", "-", text=snippet.code)
    for script in re.findall(r"(?<![\w/])scripts/[\w./-]+", snippet.code):
        Path(script).stat()


def check_cmake(snippet: Snippet, folder: Path) -> None:
    """Only its syntax: scripts/test-package builds a project like it."""
    (folder / "snippet.cmake").write_text(f"if(FALSE)\n{snippet.code}endif()\n", encoding="utf-8")
    run("cmake", "-P", folder / "snippet.cmake")


def check_json(snippet: Snippet, _: Path) -> None:
    values = [json.loads(value) for value in re.split(r"\n(?=\{)", snippet.code)]
    if "op" in values[0]:
        run(BUILD / "examples/replay", "-", text=snippet.code)


CHECKS: dict[str, Callable[[Snippet, Path], object]] = {
    "c": check_c,
    "cpp": check_c,
    "rust": check_rust,
    "csharp": add_csharp,
    "sh": check_shell,
    "bash": check_shell,
    "cmake": check_cmake,
    "json": check_json,
    "jsonl": check_json,
    "toml": lambda snippet, _: tomllib.loads(snippet.code),
}


def snippets_of(page: Path) -> list[Snippet]:
    text = page.read_text(encoding="utf-8")
    return [
        Snippet(page, text.count("\n", 0, fence.start()) + 1, fence[2], textwrap.dedent(fence[3]))
        for fence in FENCE.finditer(text)
        if fence[2] not in ("", "text")
    ]


def main() -> None:
    snippets = [snippet for page in sys.argv[2:] for snippet in snippets_of(Path(page))]
    faults = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for snippet in snippets:
            try:
                if snippet.language not in CHECKS:
                    raise ValueError(f"the languages that can be checked are {', '.join(CHECKS)}")
                CHECKS[snippet.language](snippet, folder)
            except (subprocess.CalledProcessError, OSError, ValueError) as fault:
                faults.append(f"{snippet.page}:{snippet.line}: {fault}")
        if (folder / "Snippets").exists():
            command = ["scripts/compile-unity", "build", "2021.3-editor", "unity", name, f"{name}/Snippets"]
            if subprocess.run(command, check=False).returncode:
                faults.append("The C# above does not compile. Each file is named for its page and line.")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(snippets)} snippets compile.")


if __name__ == "__main__":
    main()
