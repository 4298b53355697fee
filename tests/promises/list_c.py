"""Lists what navi.h promises, a line each: constants, types, functions, and each struct's layout on 64-bit targets."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

HEADER = Path(sys.argv[1])


def layout_lines(name: str, body: str) -> list[str]:
    """C statements that print a struct's layout. Options may grow at the end, and answers into `reserved`."""
    fields = [field.strip() for field in body.split(";")[:-1]]
    lines = [] if "uint32_t struct_size" in fields else [f'printf("{name}: %zu bytes\\n", sizeof({name}));']
    for field in fields:
        member = re.findall(r"(\w+)(?:\[\d+\])?$", field)[0]
        if member != "reserved":
            lines.append(f'printf("{name}: {field} at %zu\\n", offsetof({name}, {member}));')
    return lines


def print_layouts(structs: list[tuple[str, str]]) -> None:
    statements = [line for name, body in structs for line in layout_lines(name, body)]
    source = "#include <stddef.h>\n#include <stdio.h>\nint main(void) {" + "\n".join(statements) + "}"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "layouts")
        subprocess.run(["cc", "-include", HEADER, "-xc", "-", "-o", program], input=source, text=True, check=True)
        print(subprocess.check_output([program], text=True), end="")


def main() -> None:
    code = re.sub(r"//.*", "", HEADER.read_text(encoding="utf-8"))
    print(*re.findall(r"^#define (?!NAVI_ABI_VERSION)(\w+ .+)", code, re.MULTILINE), sep="\n")
    print(*re.findall(r"^typedef \w+ \w+;", code, re.MULTILINE), sep="\n")
    for function in re.findall(r"^\w[\w *]*\bnavi_\w+\([^)]*\)", code, re.MULTILINE):
        print(" ".join(function.split()))
    print_layouts(re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.DOTALL))


if __name__ == "__main__":
    main()
