"""Times areas, leaps and the questions of game AI through `replay`. docs/benchmarks.md has the method."""

import argparse
import importlib
import itertools
import json
import math
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

Line = dict[str, Any]
Point = list[float]

FACTORS = [1.0, 1.5, 3.0, 6.0]
PRICES = {"tag_costs": dict(enumerate(FACTORS))}
LEAPS = {"jump": 2, "drop": 3, "climb": 1.2}
WITHIN, RANGE, TRIPS, PASSES = 2, 10, 100, 3


class Level:
    """The still part of a script, its one profile and some trips."""

    def __init__(self, name: str, lines: list[Line], folder: Path) -> None:
        self.name = name
        self.profile = next(line for line in lines if line["op"] == "profile")
        self.trips = [(line["from"], line["to"]) for line in lines if line["op"] == "path"]
        self.trips = self.trips[:: max(1, len(self.trips) // TRIPS)][:TRIPS]
        solids = [line for line in lines if line["op"] in ("box", "capsule", "heightfield", "mesh") and "id" not in line]
        self.solids = [line | {"obj": str(folder / line["obj"])} if "obj" in line else line for line in solids]

    def ask(self, run: str, asks: list[Line], extra: list[Line], settings: Line) -> tuple[float, list[Line]]:
        """The mean of each question's least time. Each pass is a millimetre on, so that no end has a cache."""
        def shifted(ask: Line, count: int) -> Line:
            ends = {key: [ask[key][0] + count / 1000, *ask[key][1:]] for key in ("from", "to", "at") if key in ask}
            return ask | ends | {"profile": self.profile["id"]}

        passes = [shifted(ask, count) for count in reversed(range(PASSES + 1)) for ask in asks]
        answers = play(run, [*self.solids, *extra, self.profile | settings, {"op": "prepare"}, *passes])
        least = [min(answer["ns"] for answer in answers[len(asks) + index :: len(asks)]) for index in range(len(asks))]
        return sum(least) / len(asks) / 1e9, answers[-len(asks) :]

    def paths(self) -> list[Line]:
        return [{"op": "path", "from": start, "to": goal} for start, goal in self.trips]

    def peer(self, rays: list[Line], areas: list[Line]) -> Any:
        def corner(box: Line, signs: tuple[int, int, int]) -> Point:
            return [at + sign * half for at, sign, half in zip(box["at"], signs, box["half"])]

        work: Line = {
            "job": "questions", "rays": rays, "walks": self.paths(), "factors": FACTORS, "within": WITHIN, "range": RANGE,
            "areas": [{"low": corner(a, (-1, -1, -1)), "high": corner(a, (1, 1, 1)), "tag": a["area"]} for a in areas],
        }
        if self.profile["motion"] == "walk":
            triangles_of = importlib.import_module("scene_geometry").world_triangles
            faces = [face for solid in self.solids for face in triangles_of(solid).reshape(-1, 3, 3).tolist()]
            work["level"] = {"step": 0.4, "slope": 45} | self.profile | {
                "vertices": [point for face in faces for point in facing_up(face)],
                "triangles": [[3 * index, 3 * index + 1, 3 * index + 2] for index in range(len(faces))],
            }
        else:
            ring = ((-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1))
            work["shapes"] = [[[corner(box, signs)[::2] for signs in ring]] for box in self.solids]
        command = ["bash", str(Path(__file__).parent / "peers/run"), "detour"]
        return json.loads(subprocess.run(command, input=json.dumps(work), text=True, stdout=-1, check=True).stdout)


def facing_up(face: list[Point]) -> list[Point]:
    a, b, c = face
    return face if (b[2] - a[2]) * (c[0] - a[0]) >= (b[0] - a[0]) * (c[2] - a[2]) else face[::-1]


def play(run: str, lines: list[Line], *flags: str) -> list[Line]:
    script = "\n".join(json.dumps({key: value for key, value in line.items() if key != "expect"}) for line in lines)
    done = subprocess.run([run, "-", "--time", *flags], input=script, text=True, stdout=-1, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def areas_at(places: list[Point], rng: random.Random) -> list[Line]:
    """On whole metres, so that Recast's cells hold them exactly."""
    return [
        {"op": "box", "id": f"area{index}", "area": rng.randint(1, 3), "at": [round(x), y, round(z)],
         "half": [rng.randint(2, 8), 8, rng.randint(2, 8)]}
        for index, (x, y, z) in enumerate(places)
    ]


def cost_in_plan(points: list[Point], areas: list[Line]) -> float:
    total = 0.0
    for a, b in itertools.pairwise(points):
        length = math.dist(a[::2], b[::2])
        count = math.ceil(length / 0.25)
        for part in range(count):
            x, z = (a[axis] + (b[axis] - a[axis]) * (part + 0.5) / count for axis in (0, 2))
            tags = (box["area"] for box in reversed(areas)
                    if abs(x - box["at"][0]) < box["half"][0] and abs(z - box["at"][2]) < box["half"][2])
            total += FACTORS[next(tags, 0)] * length / count
    return total


def report(work: str, case: str, seconds: float, baseline: float, most: float) -> None:
    verdict = "met" if seconds <= most * baseline else "MISSED"
    print(f"| {work} | {case} | {seconds * 1e6:.2f} | {baseline * 1e6:.2f} | {seconds / baseline:.2f} | {most}, {verdict} |",
          flush=True)


def time_areas(run: str, level: Level) -> None:
    areas = areas_at([goal for _, goal in level.trips[50:] + level.trips[:50]], random.Random(1))
    level.trips = list(zip([start for start, _ in level.trips], [start for start, _ in level.trips[1:]]))
    plain, _ = level.ask(run, level.paths(), [], {})
    report("A route, with areas that are not priced, over none", level.name, level.ask(run, level.paths(), areas, {})[0], plain, 1.1)
    peer, (seconds, answers) = level.peer(level.paths(), areas), level.ask(run, level.paths(), areas, PRICES)
    report("A route among 100 priced areas, over Detour", level.name, seconds, peer["seconds"]["path"], 1)
    pairs = [(answer["points"], route) for answer, route in zip(answers, peer["routes"]) if answer["points"] and route]
    ours, theirs = (sum(cost_in_plan(pair[side], areas) for pair in pairs) for side in (0, 1))
    print(f"| Its cost, over Detour's | {level.name}, {len(pairs)} routes | | | {ours / theirs:.3f} | 1 |")


def time_questions(run: str, level: Level) -> None:
    rng, starts = random.Random(2), [start for start, _ in level.trips]
    rays = [{"from": [x, y, z], "to": [x + rng.uniform(-RANGE, RANGE), y, z + rng.uniform(-RANGE, RANGE)]} for x, y, z in starts]
    peer = level.peer(rays, [])["seconds"]
    asks: dict[str, list[Line]] = {
        "sample": [{"at": ray["to"], "within": WITHIN} for ray in rays],
        "ray": list(rays),
        "random": [{"from": start, "cost": RANGE, "seed": seed} for seed, start in enumerate(starts)],
    }
    for op, lines in asks.items():
        report(f"`{op}`, over Detour", level.name, level.ask(run, [line | {"op": op} for line in lines], [], {})[0], peer[op], 1)
    goals = [goal for _, goal in level.trips]
    many = level.ask(run, [{"op": "path", "from": start, "any_of": goals} for start in starts], [], {})[0]
    report("The cheapest of 100 goals, over one route", level.name, many, level.ask(run, level.paths(), [], {})[0], 3)


def time_leaps(run: str, level: Level) -> None:
    leaping, plain = (level.ask(run, level.paths(), [], settings)[0] for settings in (LEAPS, {}))
    report("A walk with leaps, over none", level.name, leaping, plain, 2)


def time_game(run: str, name: str, lines: list[Line]) -> None:
    areas = areas_at([line["at"] for line in lines if line["op"] == "agent"][:20], random.Random(3))
    priced, ticks = list(areas), 0
    for line in lines:
        if line["op"] == "tick":
            ticks += 1
            priced += [{"op": "move", "id": area["id"], "at": [area["at"][0] + ticks / 30, *area["at"][1:]]} for area in areas]
        priced.append(line | PRICES if line["op"] == "profile" else line)
    # The first second, in which all get their routes, is left out.
    moving, plain = (sum(answer["ns"] + answer["edit_ns"] for answer in play(run, script, "--threads", "1")[60:])
                     for script in (priced, lines))
    report("A frame with 20 moving areas, over none", name, moving / (ticks - 60) / 1e9, plain / (ticks - 60) / 1e9, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of outside test data")
    parser.add_argument("run", help="the path of replay")
    parser.add_argument("--only", nargs="+", default=["questions", "leaps", "areas", "games"])
    options = parser.parse_args()
    sys.path[:0] = [str(options.data), str(options.data / "crowds")]
    make, maps = importlib.import_module("make").make, options.data.resolve() / "maps"

    def level(name: str) -> Level:
        if name == "village":
            return Level(name, make(name, agents=0, goals=0, paths=1, seconds=2), maps)
        return Level(name, [json.loads(line) for line in (maps / f"{name}.jsonl").read_text().splitlines()], maps)

    print("| work | case | µs | baseline | times as much | target |\n| --- | --- | --- | --- | --- | --- |")
    for job, timer, names in (("questions", time_questions, ("brc202d", "village")), ("leaps", time_leaps, ("dive", "village")),
                              ("areas", time_areas, ("brc202d", "village"))):
        for name in names if job in options.only else ():
            timer(options.run, level(name))
    for name in ("dungeon", "field", "village") if "games" in options.only else ():
        time_game(options.run, name, make(name, seconds=3))


if __name__ == "__main__":
    main()
