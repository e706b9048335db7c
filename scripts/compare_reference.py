#!/usr/bin/env python3
"""Draws each pose with and without --reference, and prints their SSIM and triangles. Needs NumPy and Pillow."""

import argparse
import csv
import re
import shlex
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from running import add_farshore_option, as_options, run

Floats = NDArray[np.float64]

SUPERSAMPLING = 2
WINDOW_PIXELS = 11


def luma(path: Path) -> Floats:
    """From 0 to 255, by Rec. 601, averaged down to the size that was asked for."""
    with Image.open(path) as image:
        full = np.asarray(image.convert("RGB")) @ np.array([0.299, 0.587, 0.114])
    small: Floats = full.reshape(len(full) // SUPERSAMPLING, SUPERSAMPLING, -1, SUPERSAMPLING).mean(axis=(1, 3))
    return small


def local_mean(values: Floats) -> Floats:
    """Under a Gaussian window with a deviation of 1.5 pixels, wherever all of it fits."""
    weights = np.exp(-0.5 * ((np.arange(WINDOW_PIXELS) - WINDOW_PIXELS // 2) / 1.5) ** 2)
    for axis in (0, 1):
        values = np.apply_along_axis(np.convolve, axis, values, weights / weights.sum(), "valid")
    return values


def ssim(a: Floats, b: Floats) -> float:
    """The mean structural similarity of Wang, Bovik, Sheikh and Simoncelli (2004), with their constants."""
    c1, c2 = (0.01 * 255) ** 2, (0.03 * 255) ** 2
    mean_a, mean_b = local_mean(a), local_mean(b)
    product, squares = mean_a * mean_b, mean_a * mean_a + mean_b * mean_b
    covariance, variances = local_mean(a * b) - product, local_mean(a * a + b * b) - squares
    return float(np.mean((2 * product + c1) * (2 * covariance + c2) / ((squares + c1) * (variances + c2))))


def read_poses(path: Path) -> list[tuple[str, list[str]]]:
    """Each pose's name, and the options that frame it."""
    def point(row: dict[str, str], prefix: str) -> str:
        return ",".join(str(float(row[prefix + axis])) for axis in "xyz")

    with path.open(newline="") as file:
        table = csv.DictReader(file, restval="")
        try:
            return [(row["name"], [f"--eye={point(row, '')}", f"--look-at={point(row, 'look_')}"]) for row in table]
        except (KeyError, ValueError) as error:
            sys.exit(f"{path}:{table.line_num}: needs a name and the numbers x,y,z,look_x,look_y,look_z: {error}")


def compare(args: argparse.Namespace, framing: list[str], stem: Path) -> str:
    """The cells of one pose's row."""
    size = "x".join(str(side * SUPERSAMPLING) for side in args.size)
    shot = [*shlex.split(args.farshore), "shot", str(args.world), "--size", size, "--json", *framing,
            *as_options(args.set)]
    picture, reference = Path(f"{stem}.png"), Path(f"{stem}-reference.png")
    drawn = run([*shot, "-o", str(picture)])["triangles"]
    whole = run([*shot, "-o", str(reference), "--reference"])["triangles"]
    return f"{ssim(luma(picture), luma(reference)):.4f} | {drawn:,} | {whole:,} | {drawn / max(whole, 1):.4f}"


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)x(\d+)", text)
    if not match or min(int(match[1]), int(match[2])) < WINDOW_PIXELS:
        raise argparse.ArgumentTypeError(f"must be WxH, each at least {WINDOW_PIXELS}")
    return int(match[1]), int(match[2])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="a world file")
    parser.add_argument("--poses", type=Path, metavar="FILE", help="default: poses.csv beside the world")
    add_farshore_option(parser)
    parser.add_argument("--size", type=parse_size, default="1920x1080", metavar="WxH",
                        help="what is compared; pictures are drawn at twice this (default: %(default)s)")
    parser.add_argument("--set", action="append", default=[], metavar="Section/key=value", help="a setting for both")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a folder to leave the pictures in")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    try:
        poses = read_poses(args.poses or args.world.parent / "poses.csv")
        with tempfile.TemporaryDirectory() as scratch:
            folder = args.keep or Path(scratch)
            folder.mkdir(parents=True, exist_ok=True)
            print("| Pose | SSIM | Triangles | In the reference | Ratio |\n|---|--:|--:|--:|--:|", flush=True)
            for number, (name, framing) in enumerate(poses, 1):
                stem = folder / re.sub(r"\W+", "-", f"{number:02} {name}")
                print(f"| {name} | {compare(args, framing, stem)} |", flush=True)
    except OSError as error:
        sys.exit(f"compare_reference.py: {error}")


if __name__ == "__main__":
    main()
