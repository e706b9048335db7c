#!/usr/bin/env python3
"""Writes a benchmark world of placed trees, rocks and houses on hills, with a flight and ten poses. Needs NumPy."""

import argparse
import json
import shutil
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

PIXEL_METRES = 10
VIEW_METRES = 5000
VILLAGE_SPACING_METRES = 1500
VILLAGE_RADIUS_METRES = 150
HOUSE_SHARE = 0.005
ROCK_SHARE = 0.15


@dataclass(frozen=True)
class Kind:
    metres: tuple[float, float]
    # Each file, with its size in its own units: a tree's height, or else the longest side of the bounding box.
    models: dict[str, float]


BROADLEAVES = Kind((8, 18), {
    "quaternius_nature/CommonTree_1.gltf": 7.02, "quaternius_nature/CommonTree_3.gltf": 9.18,
    "quaternius_nature/CommonTree_5.gltf": 6.76, "quaternius_nature/TwistedTree_1.gltf": 16.5,
    "quaternius_nature/DeadTree_1.gltf": 9.16, "kenney_nature/tree_default.glb": 1.66,
    "kenney_nature/tree_detailed.glb": 1.28, "kenney_nature/tree_oak.glb": 1.18})
CONIFERS = Kind((8, 18), {
    "quaternius_lowpoly/PineTree_1.glb": 2.7, "quaternius_lowpoly/PineTree_5.glb": 2.7,
    "quaternius_lowpoly/PineTree_Snow_2.glb": 3.5, "kaykit_obj/tree_single_A.obj": 1.09,
    "kaykit_obj/tree_single_B.obj": 1.11})
ROCKS = Kind((1, 4), {
    "quaternius_nature/Rock_Medium_1.gltf": 3.22, "quaternius_nature/Rock_Medium_2.gltf": 3.04,
    "quaternius_nature/Rock_Medium_3.gltf": 3.47, "kenney_nature/rock_largeA.glb": 1.01,
    "kaykit_obj/rock_single_A.obj": 0.29, "kaykit_obj/rock_single_C.obj": 0.34, "kaykit_obj/rock_single_E.obj": 0.48})
HOUSES = Kind((6, 12), {
    "quaternius_lowpoly/House_1.glb": 3.4, "quaternius_lowpoly/House_3.glb": 2.2,
    "quaternius_lowpoly/House_4.glb": 2.2, "quaternius_lowpoly/Inn.glb": 4.0,
    "kaykit_obj/building_church_red.obj": 1.65, "kaykit_obj/building_home_A_red.obj": 0.93,
    "kaykit_obj/building_home_B_red.obj": 1.28, "kaykit_obj/building_tavern_red.obj": 1.4,
    "kaykit_obj/building_tower_A_red.obj": 1.5, "kaykit_obj/building_windmill_red.obj": 1.13})

# Trees that are turquoise, red, bare or snowy. Each is a twentieth as common as the others.
RARE = ("kenney_nature/tree", "TwistedTree", "DeadTree", "Snow")

# The smallest rock's radius is at least half its length. The rest allows for rounding.
MIN_SIZE = 0.9 * ROCKS.metres[0] / 2 / VIEW_METRES

WORLD = f"""\
[World]
heights = heights.r32
metres per pixel = {PIXEL_METRES}
sea level = none

[Ground grass]
texture = builtin:grass
size = 5
variation = 0.8

[Ground forest]
texture = builtin:forest_floor
size = 4.3
mask = forest.tga
variation = 0.7

[Ground rock]
texture = builtin:rock
size = 30
slope = 30 90

[Objects all]
placements = placements.csv

[Terrain]
object paging min size = {MIN_SIZE:.6f}

[Look]
quality = low

[Camera]
viewing distance = {VIEW_METRES}

[Fog]
use distant fog = true
distant land fog start = {VIEW_METRES * 0.9:.0f}
distant land fog end = {VIEW_METRES}
"""

# The eye and its target, each as x, y and metres above the ground. The origin is in a village's main street.
POSES = {
    "near street": ((0, -60, 2), (0, 40, 5)),
    "near forest edge": ((0, 130, 2), (20, 230, 8)),
    "near treetops": ((400, 300, 28), (450, 350, 5)),
    "near village": ((-160, -160, 50), (0, 0, 0)),
    "grazing east": ((0, 0, 25), (2000, 0, 25)),
    "grazing west": ((600, -600, 30), (-2000, -900, 30)),
    "far hills": ((-800, 400, 150), (1500, 3500, 0)),
    "far downwards": ((0, -300, 1200), (0, 0, 0)),
    "wide north": ((0, -1500, 400), (0, 1000, 0)),
    "wide south-west": ((1500, 1500, 700), (-500, -500, 0)),
}


def smoothstep(start: float, end: float, value: Floats) -> Floats:
    t: Floats = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


class Land:
    """Square maps, in rows from the south. They follow from place and seed, so a larger world has the same middle."""

    def __init__(self, metres: float, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.side = 2 * round(metres / PIXEL_METRES / 2)
        self.axis: Floats = (np.arange(self.side) - (self.side - 1) / 2) * PIXEL_METRES
        countryside = smoothstep(VILLAGE_RADIUS_METRES, 3 * VILLAGE_RADIUS_METRES, to_village := self.to_village())
        crags = 60 * self.noise(450) + 18 * self.noise(170) + 4 * self.noise(60)
        self.heights: Floats = 300 + 170 * self.noise(2600) + 70 * self.noise(1100) + crags * countryside * 0.6
        self.slope: Floats = np.hypot(*np.gradient(self.heights, PIXEL_METRES))
        self.wild = smoothstep(VILLAGE_RADIUS_METRES + 15, VILLAGE_RADIUS_METRES + 40, to_village)
        woods = smoothstep(-0.35, -0.2, self.noise(700) + 0.5 * self.noise(160))
        self.forest: Floats = woods * self.wild * smoothstep(0.65, 0.5, self.slope)
        self.conifers = smoothstep(260, 400, self.heights + 80 * self.noise(300))

        lanes = np.round(np.abs(self.axis) / PIXEL_METRES - 0.5) % 2 == 1
        self.plots: Indices = np.flatnonzero((to_village < VILLAGE_RADIUS_METRES) & np.outer(lanes, lanes))

    def noise(self, wavelength: float) -> Floats:
        """Smooth value noise, from -1 to 1."""
        knots = self.random.uniform(-1, 1, (256, 256))
        for _ in range(2):
            along = self.axis / wavelength + self.random.random()
            before = np.floor(along).astype(np.intp)
            share = smoothstep(0, 1, along - before)
            knots = (knots[:, before % 256] * (1 - share) + knots[:, (before + 1) % 256] * share).T
        return np.ascontiguousarray(knots)

    def to_village(self) -> Floats:
        """Metres to the middle of the village in each square of a lattice."""
        offsets = self.random.uniform(-0.18, 0.18, (2, 256, 256)) * VILLAGE_SPACING_METRES
        offsets[:, 0, 0] = 0
        square = np.round(self.axis / VILLAGE_SPACING_METRES).astype(np.intp)
        within = self.axis - square * VILLAGE_SPACING_METRES
        east, north = (offset[square % 256][:, square % 256] for offset in offsets)
        metres: Floats = np.hypot(within - east, within[:, np.newaxis] - north)
        return metres

    def height_at(self, x: float, y: float) -> float:
        row = int(np.clip(np.searchsorted(self.axis, y), 1, self.side - 1))
        pair = [np.interp(x, self.axis, heights) for heights in self.heights[row - 1:row + 1]]
        return float(np.interp(y, self.axis[row - 1:row + 1], pair))

    def sample(self, density: Floats, count: int) -> Indices:
        """Pixels in proportion to the density, spread evenly rather than in random clumps."""
        total = np.cumsum(density)
        marks = (np.arange(count) + self.random.random(count)) * (total[-1] / max(count, 1))
        pixels: Indices = np.searchsorted(total, marks)
        return pixels


def needed_by(model: Path) -> list[Path]:
    """The files that a model names, directly or not."""
    names: list[str] = []
    if model.suffix == ".gltf":
        gltf = json.loads(model.read_text())
        names = [entry["uri"] for entry in gltf["buffers"] + gltf.get("images", [])]
    elif model.suffix in (".obj", ".mtl"):
        names = [line.split()[-1] for line in model.read_text().splitlines() if line.startswith(("mtllib", "map_"))]
    return [path for name in names for path in (model.parent / name, *needed_by(model.parent / name))]


def copy_models(models: Path, out: Path) -> None:
    """Into one folder, since every row of the table repeats a path."""
    for kind in (BROADLEAVES, CONIFERS, ROCKS, HOUSES):
        for name in kind.models:
            for path in (models / name, *needed_by(models / name)):
                shutil.copyfile(path, out / path.name)


def rows(land: Land, kind: Kind, pixels: Indices, jitter_metres: float) -> bytes:
    random, count = land.random, len(pixels)
    names = [Path(name).name for name in kind.models]
    shares = np.array([1 if any(word in name for word in RARE) else 20 for name in kind.models])
    models = random.choice(len(names), size=count, p=shares / shares.sum())
    x, y = (land.axis[index] + random.uniform(-jitter_metres, jitter_metres, count)
            for index in (pixels % land.side, pixels // land.side))
    scales = random.uniform(*kind.metres, count) / np.array(list(kind.models.values()))[models]
    columns = (models, x, y, random.integers(360, size=count), scales)
    return "".join(["%s,%.1f,%.1f,%d,%.3g\n" % (names[model], east, north, heading, scale)
                    for model, east, north, heading, scale in zip(*(column.tolist() for column in columns))]).encode()


def write_placements(land: Land, count: int, path: Path) -> None:
    houses = land.random.permutation(land.plots)[:round(count * HOUSE_SHARE)]
    rocks = land.sample(land.wild * (0.03 + smoothstep(0.15, 0.5, land.slope)), round(count * ROCK_SHARE))
    trees = land.sample(land.forest + 0.01 * land.wild, count - len(houses) - len(rocks))
    is_conifer = land.random.random(len(trees)) < land.conifers.ravel()[trees]
    anywhere = PIXEL_METRES / 2
    batch = 200_000
    with path.open("wb") as table:
        table.write(b"model,x,y,heading,scale\n")
        for kind, pixels, jitter in ((HOUSES, houses, 1.5), (ROCKS, rocks, anywhere),
                                     (CONIFERS, trees[is_conifer], anywhere),
                                     (BROADLEAVES, trees[~is_conifer], anywhere)):
            for start in range(0, len(pixels), batch):
                table.write(rows(land, kind, pixels[start:start + batch], jitter))


def write_maps(land: Land, out: Path) -> None:
    land.heights[::-1].astype("<f4").tofile(out / "heights.r32")
    grey_tga = struct.pack("<2xB9xHHBx", 3, land.side, land.side, 8)
    (out / "forest.tga").write_bytes(grey_tga + (land.forest * 255).astype(np.uint8).tobytes())


def write_views(path: Path, label: str, views: dict[str, list[float]]) -> None:
    lines = [",".join([name, *(f"{value:.2f}" for value in view)]) for name, view in views.items()]
    path.write_text("\n".join([f"{label},x,y,z,look_x,look_y,look_z", *lines, ""]))


def poses(land: Land) -> dict[str, list[float]]:
    return {name: [value for x, y, above in points for value in (x, y, land.height_at(x, y) + above)]
            for name, points in POSES.items()}


def flight(land: Land) -> dict[str, list[float]]:
    """30 s at 60 m/s through an S-bend: over a village at 30 m above the ground, then up to 200 m."""
    y = np.linspace(-400, 1800, 441)
    x = 200 * np.sin(y / 300)
    ground = np.array([land.height_at(east, north) for east, north in zip(x, y)])
    z = ground + 30 + 170 * smoothstep(300, 800, y)
    seconds = np.cumsum(np.linalg.norm(np.diff([x, y, z], prepend=[x[:1], y[:1], z[:1]]), axis=0)) / 60

    def at(time: float) -> list[float]:
        return [float(np.interp(time, seconds, along)) for along in (x, y, z)]

    return {f"{time:g}": [*at(time), *at(time + 4)[:2], at(time)[2] - 30] for time in np.linspace(0, 30, 121)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="the folder that holds quaternius_nature and the other model packs")
    parser.add_argument("out", type=Path, help="a folder for forest.farshore and all that it names")
    parser.add_argument("--objects", type=int, default=1_000_000, metavar="N", help="default: %(default)s")
    parser.add_argument("--size-km", type=float, default=10, metavar="KM", help="the width (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: %(default)s")
    args = parser.parse_args()
    if args.objects < 0 or args.seed < 0:
        parser.error("--objects and --seed must be at least 0")
    if not 4 <= args.size_km <= 50:
        parser.error("--size-km must be from 4, which holds the flight, to 50")
    return args


def main() -> None:
    args = parse_arguments()
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        copy_models(args.models, args.out)
        land = Land(args.size_km * 1000, args.seed)
        write_maps(land, args.out)
        write_placements(land, args.objects, args.out / "placements.csv")
        write_views(args.out / "flight.csv", "t", flight(land))
        write_views(args.out / "poses.csv", "name", poses(land))
        (args.out / "forest.farshore").write_text(WORLD)
    except OSError as error:
        sys.exit(f"make_forest.py: {error}")
    print(args.out / "forest.farshore")


if __name__ == "__main__":
    main()
