"""Judges crowd scenes played through NaviAgent, at several frame rates and with each kind of body."""

import argparse
import importlib
import itertools
import sys


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder with check_crowd.py, which has the scenes and their bounds")
    parser.add_argument("player", help="CrowdPlayer.exe, from scripts/test-csharp --player")
    parser.add_argument("--bodies", nargs="+", default=["transform", "controller", "rigidbody"])
    parser.add_argument("--rates", nargs="+", type=int, default=[30, 144])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", nargs="+")
    arguments = parser.parse_args()
    sys.path.insert(0, arguments.data)
    checker, maker = importlib.import_module("check_crowd"), importlib.import_module("make")

    failures = 0
    for scene, body, rate in itertools.product(arguments.scenes or maker.SCENES, arguments.bodies, arguments.rates):
        vars(maker)["DT"] = 1 / rate
        figures, over = checker.judge(f"mono {arguments.player} {body}", maker.make(scene, "walk", arguments.seed))
        print(f"{scene}, {body}, {rate} a second: {figures}", f"FAILS {over}" if over else "", flush=True)
        failures += bool(over)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
