#!/usr/bin/env python3
"""Has OpenMW and Farshore draw a world's objects in magenta, at five points of its flight, and prints how many of
OpenMW's object pixels Farshore shows too. Needs NumPy and Pillow. Its options are those of compare_openmw.py."""

import argparse
import copy
import shlex
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

import compare_openmw as compare
from running import as_options, run

SECONDS = [0, 4, 11, 19, 29]
SLACK_PIXELS = 2
SLOT = "vec3 objectColor(Surface surface) { return vec3(1.0, 0.0, 1.0); }\n"
# Our fog and haze would take the colour out of objects that OpenMW's fog leaves magenta.
CLEAR_AIR = ["Fog/use distant fog=true", "Fog/distant land fog start=1e8", "Fog/distant land fog end=1e9",
             "Look/haze distance=0"]


def painted(dds: bytes) -> bytes:
    """A DXT1 or DXT5 texture in magenta. DXT5 keeps its alpha."""
    blocks = np.frombuffer(dds, "<u4", offset=128).reshape(-1, {b"DXT1": 2, b"DXT5": 4}[dds[84:88]]).copy()
    blocks[:, -2:] = [0xF81F_F81F, 0]
    return dds[:128] + blocks.tobytes()


def paint_objects(world: Path) -> None:
    """Adds a data folder with painted textures. Those of ground and sky start with tx_ or _."""
    (world / "paint/textures").mkdir(parents=True)
    for texture in (world / "data/textures").glob("*.dds"):
        if not texture.name.startswith(("tx_", "_")):
            (world / "paint/textures" / texture.name).write_bytes(painted(texture.read_bytes()))
    with (world / "openmw.cfg").open("a") as config:
        config.write("data=paint\n")


def draw_farshore(args: argparse.Namespace, seconds: int, folder: Path) -> Path:
    times, *columns = np.loadtxt(args.world / "flight.csv", delimiter=",", skiprows=1).T
    pose = [str(np.interp(args.start + seconds, times, column)) for column in columns]
    (folder / "slot.glsl").write_text(SLOT)
    run([*shlex.split(args.farshore), "shot", str(args.world / "openmw.cfg"), "-o", str(folder / "ours.png"), "--json",
         f"--eye={','.join(pose[:3])}", f"--look-at={','.join(pose[3:])}", *compare.farshore_options(args),
         *as_options([*CLEAR_AIR, f"Look/object shader={folder / 'slot.glsl'}"])])
    return folder / "ours.png"


def objects_in(picture: Path) -> NDArray[np.bool_]:
    with Image.open(picture) as image:
        red, green, blue = np.asarray(image.convert("RGB"), dtype=int).transpose(2, 0, 1)
    return np.asarray(np.minimum(red, blue) - green > 12)


def share_near(pixels: NDArray[np.bool_], others: NDArray[np.bool_]) -> float:
    grown = Image.fromarray(others.astype(np.uint8)).filter(ImageFilter.MaxFilter(2 * SLACK_PIXELS + 1))
    return float(np.asarray(grown)[pixels].mean()) if pixels.any() else 1


def main() -> None:
    args = compare.parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        theirs_only = copy.copy(args)  # Farshore would tint far ground with the paint.
        compare.copy_world(theirs_only, folder)
        paint_objects(folder)
        run([*compare.openmw_command(theirs_only), "--shots", scratch, "--shot-times", *map(str, SECONDS)])
        print("| At, s | OpenMW's object pixels | Ours | Of OpenMW's, shown by us | Of ours, shown by OpenMW |")
        print("|--:|--:|--:|--:|--:|")
        for seconds in SECONDS:
            if not (shot := folder / f"{seconds:05.2f}s.png").exists():
                continue
            theirs, ours = objects_in(shot), objects_in(draw_farshore(args, seconds, folder))
            print(f"| {seconds} | {theirs.sum():,} | {ours.sum():,} | {share_near(theirs, ours):.2%} "
                  f"| {share_near(ours, theirs):.2%} |")


if __name__ == "__main__":
    main()
