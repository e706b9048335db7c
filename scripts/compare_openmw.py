#!/usr/bin/env python3
"""Flies OpenMW and Farshore through one world with the same settings, and prints both and their ratios as Markdown."""

import argparse
import importlib.util
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from running import Report, add_farshore_option, as_options, run

CELL = 8192

# What OpenMW's runner turns on. Both programs have the same defaults for the other [Terrain] keys.
TERRAIN = ["Terrain/distant terrain=true", "Terrain/object paging=true", "Terrain/object paging active grid=true"]

# Shadows, reflection and refraction as OpenMW's runner has them. OpenMW has no contact or cloud shadows.
EFFECTS = ["Shadows/enable shadows=true", "Shadows/shadow map resolution=1024", "Shadows/contact shadows=false",
           "Shadows/cloud shadows=false", "Water/level of detail=3"]

# A row's label, its key in both reports, and the percentile to take where the value has several.
ROWS = [
    ("Load, s", "load_s", ""),
    ("Frame, median ms", "frame_ms", "p50"),
    ("Frame, 99th percentile ms", "frame_ms", "p99"),
    ("Frame, longest ms", "frame_ms", "max"),
    ("Late frames", "late_frames", ""),
    ("Frames with a stand-in", "unready_frames", ""),
    ("Cull, median ms", "cull_ms", "p50"),
    ("Draw, median ms", "draw_ms", "p50"),
    ("GPU, median ms", "gpu_ms", "p50"),
    ("Peak memory, MiB", "peak_rss_mib", ""),
    ("Draw calls, median", "draw_calls", "p50"),
    ("Triangles, median", "triangles", "p50"),
]


def shared_options(args: argparse.Namespace) -> list[str]:
    camera = [f"Camera/viewing distance={args.distance_cells * CELL:.0f}", f"Camera/field of view={args.field_of_view}"]
    return ["--size", args.size, *as_options(TERRAIN + camera + args.set)]


def peer_script(peer: Path, name: str) -> list[str]:
    """Where this Python lacks what the script imports, the one that its first line names is used."""
    python = [sys.executable] if all(map(importlib.util.find_spec, ["numpy", "PIL"])) else []
    return [*python, str(peer.absolute() / name)]


def copy_world(args: argparse.Namespace, folder: Path) -> None:
    """Makes `args.world` a folder with the same data, and the flight from `args.start` on."""
    header, *rows = (args.world / "flight.csv").read_text().splitlines()
    later = [f"{float(time) - args.start:.3f},{rest}" for time, rest in (row.split(",", 1) for row in rows)
             if float(time) >= args.start]
    (folder / "flight.csv").write_text("\n".join([header, *later]) + "\n")
    (folder / "data").symlink_to((args.world / "data").resolve())
    shutil.copy(args.world / "openmw.cfg", folder)
    args.world = folder


def openmw_command(args: argparse.Namespace) -> list[str]:
    command = [*peer_script(args.peer, "run_openmw.py"), str(args.world),
               "--distance-cells", str(args.distance_cells), *shared_options(args)]
    if args.effects:
        command += ["--water-shader", "--shadows"]
    if args.seconds:
        command += ["--seconds", str(args.seconds)]
    if args.bundle:
        command += ["--bundle", str(args.bundle)]
    return command


def farshore_options(args: argparse.Namespace) -> list[str]:
    own = ["Look/quality=low", *(EFFECTS if args.effects else [])]
    return [*as_options(own), *shared_options(args), *as_options(args.farshore_set)]


def fly_farshore(args: argparse.Namespace, frames: int, flight: str = "flight.csv") -> Report:
    return run([*shlex.split(args.farshore), "bench", str(args.world / "openmw.cfg"),
                "--path", str(args.world / flight), "--frames", str(frames), "--json", *farshore_options(args)])


def figure(report: Report, key: str, percentile: str) -> float | None:
    value = report.get(key)
    if isinstance(value, dict):
        value = value[percentile]
    return None if value is None else float(value)


def cell(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(openmw: Report, farshore: Report) -> str:
    lines = ["| | OpenMW | Farshore | OpenMW / Farshore |", "|---|--:|--:|--:|"]
    for label, key, percentile in ROWS:
        theirs, ours = figure(openmw, key, percentile), figure(farshore, key, percentile)
        ratio = theirs / ours if theirs is not None and ours else None
        lines.append(f"| {label} | {cell(theirs)} | {cell(ours)} | {cell(ratio)} |")
    return "\n".join(lines)


def parse_arguments(words: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the folder that holds run_openmw.py, which needs NumPy and Pillow")
    parser.add_argument("world", type=Path, help="a folder with an openmw.cfg and a flight.csv")
    add_farshore_option(parser)
    parser.add_argument("--bundle", type=Path, metavar="FOLDER", help="an unpacked OpenMW, in place of the installed")
    parser.add_argument("--size", default="1920x1080", metavar="WxH", help="default: %(default)s")
    parser.add_argument("--distance-cells", type=float, default=20, metavar="N", help="default: %(default)s")
    parser.add_argument("--field-of-view", type=float, default=60, metavar="DEGREES", help="default: %(default)s")
    parser.add_argument("--start", type=int, default=0, metavar="S", help="start this many seconds along the path")
    parser.add_argument("--seconds", type=float, metavar="S", help="fly for only this long")
    parser.add_argument("--effects", action="store_true", help="shadows, reflection and refraction in both")
    parser.add_argument("--set", action="append", default=[], metavar="Section/key=value", help="a setting for both")
    parser.add_argument("--farshore-set", action="append", default=[], metavar="Section/key=value",
                        help="a setting for Farshore alone, which starts at low quality")
    args = parser.parse_args(words)
    for needed in (args.peer / "run_openmw.py", args.world / "openmw.cfg", args.world / "flight.csv"):
        if not needed.is_file():
            parser.error(f"{needed} is missing")
    if not shutil.which(program := shlex.split(args.farshore)[0]):
        parser.error(f"{program} is missing; run ./dev build, or give --farshore")
    return args


def fly_both(args: argparse.Namespace) -> tuple[Report, Report]:
    with tempfile.TemporaryDirectory() as scratch:
        copy_world(args, Path(scratch))
        openmw = run(openmw_command(args))
        farshore = fly_farshore(args, openmw["frames"])
    if openmw["renderer"] != farshore["renderer"]:
        sys.exit(f"compare_openmw.py: OpenMW drew with {openmw['renderer']}, and Farshore with {farshore['renderer']}")
    return openmw, farshore


def main() -> None:
    args = parse_arguments()
    name = args.world.resolve().name
    openmw, farshore = fly_both(args)
    conditions = [farshore["renderer"], args.size, f"{args.distance_cells:g} cells",
                  f"{args.field_of_view:g} degrees", f"{farshore['frames']} frames", *args.set, *args.farshore_set]
    print(f"{name}: {', '.join(conditions)}.\n\n{table(openmw, farshore)}")


if __name__ == "__main__":
    main()
