#!/usr/bin/env python3
"""Draws a world in both looks at four hours, and at the four quality tiers, and writes a page that shows them.
For the demo it draws seven kinds of water too."""

import argparse
import html
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from running import add_farshore_option, as_options, run

HOURS = {"dawn": 6.2, "noon": 12.0, "dusk": 17.9, "night": 23.0}
TIERS = ["low", "medium", "high", "ultra"]

# The demo's street, where the tiers differ most.
DEMO_STREET = ["--eye=95,-1492,10", "--look-at=150,-1482,11"]

LOW_POLY = ["style=stylised", "color=#1f6f8b", "wave length=12", "facet size=1.5", "direct specular intensity=0.03",
            "sparkle intensity=1", "sparkle size=0.6", "sparkle spread radians=0.25",
            "sparkle cone half angle radians=0.25", "sparkle glow intensity=2", "sparkle glow scale=2",
            "sparkle glow color=#ffc040"]

# In the demo: an eye, what it looks at, the hour, and keys of [Water].
WATERS: dict[str, tuple[str, str, float, list[str]]] = {
    "open sea at sunset": ("0,-2600,5", "-300,-2560,10", 17.9, []),
    "a clear lagoon": ("75,-1770,22", "-15,-1680,0", 11, []),
    "a pond": ("80,-1354,38", "96,-1338,31", 13, []),
    "a river": ("346,-1592,15", "400,-1522,11", 12, []),
    "a pier": ("150,-1585,4", "166,-1560,0.5", 12, []),
    "a low-poly sea with gold glints": ("0,-2600,9", "-150,-2660,-62", 14.8, LOW_POLY),
    "under water": ("158,-1578,-0.7", "166,-1562,-0.2", 12, []),
}

STYLE = """
body { max-width: 120rem; margin: 2rem auto; padding: 0 1rem; background: #16181c; color: #ddd; font: 1rem sans-serif }
section { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem }
figure { margin: 0 }
img { display: block; width: 100%; margin-bottom: .3rem }
"""


class Picture(NamedTuple):
    caption: str
    options: list[str]


def plan(wide: list[str], near: list[str]) -> dict[str, list[Picture]]:
    """The pictures under each heading."""
    looks = [Picture(f"{look} at {name}", [*wide, f"--hour={hour}", f"--set=Look/look={look}"])
             for name, hour in HOURS.items() for look in ("modern", "exact")]
    tiers = [Picture(f"{tier} quality", [*near, "--hour=11", f"--set=Look/quality={tier}"]) for tier in TIERS]
    return {"Looks": looks, "Quality tiers": tiers}


def waters() -> list[Picture]:
    return [Picture(caption, [f"--eye={eye}", f"--look-at={target}", f"--hour={hour}",
                              *as_options([f"Water/{key}" for key in keys])])
            for caption, (eye, target, hour, keys) in WATERS.items()]


def draw(args: argparse.Namespace, picture: Picture) -> str:
    """Leaves the picture in the folder, and gives its place on the page."""
    name = picture.caption.replace(" ", "-") + ".png"
    run([*shlex.split(args.farshore), "shot", args.world, "--json", f"--size={args.size}",
         f"--output={args.folder / name}", *as_options(args.set), *picture.options])
    return (f'<figure><a href="{name}"><img src="{name}" alt="{picture.caption}"></a>'
            f"<figcaption>{picture.caption}</figcaption></figure>\n")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where index.html and the pictures go")
    parser.add_argument("--world", default="demo", help="default: %(default)s")
    parser.add_argument("--eye", metavar="X,Y,Z", help="default: the world's opening view")
    parser.add_argument("--look-at", metavar="X,Y,Z", help="as for farshore shot")
    parser.add_argument("--size", default="1280x720", metavar="WxH", help="default: %(default)s")
    parser.add_argument("--set", action="append", default=[], metavar="Section/key=value", help="a setting for all")
    add_farshore_option(parser)
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    framing = [f"--{option}={value}" for option, value in (("eye", args.eye), ("look-at", args.look_at)) if value]
    sections = plan(framing, DEMO_STREET if args.world == "demo" and not framing else framing)
    if args.world == "demo":
        sections["Water"] = waters()
    title = html.escape(f"Farshore: {Path(args.world).name}")
    page = f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
    page += f"<style>{STYLE}</style>\n<h1>{title}</h1>\n"
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        for heading, pictures in sections.items():
            page += f"<h2>{heading}</h2>\n<section>\n{''.join(draw(args, one) for one in pictures)}</section>\n"
        (args.folder / "index.html").write_text(page + "</html>\n", encoding="utf-8")
    except OSError as error:
        sys.exit(f"make_gallery.py: {error}")
    print(args.folder / "index.html")


if __name__ == "__main__":
    main()
