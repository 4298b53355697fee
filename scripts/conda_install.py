"""Install conda-forge packages on a machine that has no conda.

usage: conda_install.py PREFIX SPEC...
"""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix: str, specs: list[str]) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2:]))
    # rattler's threads can crash the interpreter while it shuts down, which would look like a failed install.
    os._exit(0)
