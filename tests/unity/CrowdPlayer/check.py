"""Judges crowd scenes played through NaviAgent, at several frame rates and with each kind of body."""

import argparse
import functools
import importlib
import itertools
import multiprocessing
import sys


def judge(player: str, seed: int, case: tuple[str, str, int]) -> bool:
    """Prints a case's figures, and returns whether they are within its bounds."""
    (scene, body, rate), maker = case, importlib.import_module("make")
    vars(maker)["DT"] = 1 / rate
    lines = maker.make(scene, "walk", seed)
    figures, over = importlib.import_module("check_crowd").judge(f"mono {player} {body}", lines)
    print(f"{scene}, {body}, {rate} a second: {figures}", f"FAILS {over}" if over else "", flush=True)
    return not over


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder with check_crowd.py, which has the scenes and their bounds")
    parser.add_argument("player", help="CrowdPlayer.exe, from scripts/test-csharp --player")
    parser.add_argument("--bodies", nargs="+", default=["transform", "controller", "rigidbody"])
    parser.add_argument("--rates", nargs="+", type=int, default=[30, 144])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", nargs="+")
    arguments = parser.parse_args()
    sys.path[:0] = [arguments.data, f"{arguments.data}/crowds"]
    scenes = arguments.scenes or importlib.import_module("make").SCENES
    cases = itertools.product(scenes, arguments.bodies, arguments.rates)
    with multiprocessing.Pool() as pool:
        verdicts = pool.map(functools.partial(judge, arguments.player, arguments.seed), cases, chunksize=1)
    print(f"{sum(verdicts)} passed, {len(verdicts) - sum(verdicts)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
