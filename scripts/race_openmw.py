#!/usr/bin/env python3
"""Makes the benchmark worlds, flies OpenMW and Farshore through each case, and prints a Markdown row for each."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path

import compare_openmw as compare
from running import Report, add_farshore_option, run


@dataclass(frozen=True)
class Case:
    references: int = 200  # In a cell.
    seed: int = 1
    cells: int = 20  # The viewing distance.
    effects: bool = False
    cores: int | None = None
    is_alone: bool = False  # Without OpenMW.
    speed: int = 1  # Only when alone.


CASES = {
    "10-cells": Case(cells=10),
    "20-cells": Case(),
    "40-cells": Case(cells=40),
    "seed-2": Case(seed=2),
    "2-cores": Case(cores=2),
    "effects": Case(effects=True),
    "sparse": Case(references=50),
    "sparse-effects": Case(references=50, effects=True),
    "crowded": Case(references=1000, is_alone=True),
    "fast": Case(is_alone=True, speed=4),
}

# A column's label, the figures that it adds up, and whether it gets a ratio.
COLUMNS = [
    ("Median frame, ms", [("frame_ms", "p50")], True),
    ("99th percentile, ms", [("frame_ms", "p99")], True),
    ("Longest, ms", [("frame_ms", "max")], False),
    ("Late frames", [("late_frames", "")], False),
    ("Cull + draw, ms", [("cull_ms", "p50"), ("draw_ms", "p50")], True),
    ("Load, s", [("load_s", "")], True),
    ("Peak memory, MiB", [("peak_rss_mib", "")], True),
]
ALL_FRAMES = 10**6


def world_of(case: Case, args: argparse.Namespace) -> Path:
    world: Path = args.folder / f"world-{case.references}-{case.seed}"
    if not (world / "flight.csv").is_file():
        assets = ["--assets-from", str(args.assets_from)] if args.assets_from else []
        run([*compare.peer_script(args.peer, "make_world.py"), str(world), "--seed", str(case.seed),
             "--refs-per-cell", str(case.references), *assets])
    return world


def write_quicker_flight(world: Path, speed: int) -> str:
    header, *rows = (world / "flight.csv").read_text().splitlines()
    quicker = [f"{float(time) / speed},{rest}" for time, rest in (row.split(",", 1) for row in rows)]
    name = f"flight-{speed}x.csv"
    (world / name).write_text("\n".join([header, *quicker]) + "\n")
    return name


def fly(case: Case, args: argparse.Namespace, passed_on: list[str]) -> tuple[Report | None, Report]:
    world = world_of(case, args)
    options = compare.parse_arguments([str(args.peer), str(world), "--farshore", args.farshore, *passed_on,
                                       "--distance-cells", str(case.cells), *(["--effects"] if case.effects else [])])
    every_core = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(every_core)[:case.cores])
    try:
        compare.fly_farshore(options, 1)  # So that the driver has its shaders cached.
        if case.is_alone:
            return None, compare.fly_farshore(options, ALL_FRAMES, write_quicker_flight(world, case.speed))
        return compare.fly_both(options)
    finally:
        os.sched_setaffinity(0, every_core)


def row(name: str, openmw: Report | None, farshore: Report) -> str:
    cells = [name]
    for _, parts, has_ratio in COLUMNS:
        theirs, ours = (sum(compare.figure(one or {}, *part) or 0 for part in parts) for one in (openmw, farshore))
        text = f"{compare.cell(theirs)} / {compare.cell(ours)}" if openmw else compare.cell(ours)
        cells.append(f"{text} = **{theirs / ours:.1f}**" if openmw and has_ratio else text)
    return f"| {' | '.join(cells)} | {farshore['unready_frames']} of {farshore['frames']} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     epilog="Other options, written --name=value, go to compare_openmw.py.")
    parser.add_argument("peer", type=Path, help="the folder that holds make_world.py and run_openmw.py")
    parser.add_argument("folder", type=Path, help="where the worlds are kept")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES), help="default: all")
    parser.add_argument("--assets-from", type=Path, metavar="WORLD", help="a world to take models and textures from")
    add_farshore_option(parser)
    args, passed_on = parser.parse_known_args()

    print(f"| OpenMW / Farshore | {' | '.join(label for label, _, _ in COLUMNS)} | With a stand-in |")
    print("|---|" + "--:|" * (len(COLUMNS) + 1), flush=True)
    for name in args.cases:
        print(row(name, *fly(CASES[name], args, passed_on)), flush=True)


if __name__ == "__main__":
    main()
