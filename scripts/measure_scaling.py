#!/usr/bin/env python3
"""Makes huge inputs and a tenth of each, and prints what each command and call costs on them. Needs NumPy."""

import argparse
import json
import math
import os
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from running import Report, add_farshore_option, run

Floats = NDArray[np.float64]

# The inputs. Each maker fills a folder with so many of something, and returns the name of the world in it.


def hills(x: Floats, y: Floats) -> Floats:
    """Metres high at each y (rows) and x (columns), in metres. About a tenth is under the sea."""
    wavelengths = 30_000 / 2.3 ** np.arange(8)
    phases = np.arange(8) * 1.7
    across, down = (np.sin(np.outer(axis, 2 * np.pi / wavelengths) + phases + turn) for axis, turn in ((x, 0), (y, 1)))
    heights: Floats = 400 + (down * 450 * (wavelengths / 30_000) ** 0.7) @ across.T
    return heights


def make_hills(folder: Path, side: int, sections: str = "") -> str:
    """Pixels of 20 m, with the default layers and forests."""
    axis = (np.arange(side) - (side - 1) / 2) * 20.0
    hills(axis, -axis).astype("<f4").tofile(folder / "hills.r32")
    (folder / "world.farshore").write_text(f"[World]\nheights = hills.r32\nmetres per pixel = 20\n{sections}")
    return "world.farshore"


def make_geotiff(folder: Path, pixels: int, tiled: bool = True, overviews: bool = False) -> str:
    side = round(math.sqrt(pixels))
    axis = np.arange(side) * 10.0
    with (folder / "raw.bil").open("wb") as raw:
        for rows in np.array_split(axis, 100):
            raw.write(hills(axis, rows).astype("<i2").tobytes())
    (folder / "raw.hdr").write_text(f"nrows {side}\nncols {side}\nnbits 16\npixeltype signedint\nbyteorder I\n"
                                    "ulxmap 400000\nulymap 5000000\nxdim 10\nydim 10\n")
    layout = ["COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=2", f"TILED={tiled}"]
    subprocess.run(["gdal_translate", "-q", "-a_srs", "EPSG:32632", *(word for one in layout for word in ("-co", one)),
                    "raw.bil", "heights.tif"], cwd=folder, check=True)
    (folder / "raw.bil").unlink()
    if overviews:
        subprocess.run(["gdaladdo", "-q", "-r", "average", "heights.tif"], cwd=folder, check=True)
    return "heights.tif"


def make_tiles(folder: Path, count: int) -> str:
    (folder / "tiles").mkdir()
    degree = np.linspace(0, 100_000, 1201)
    for index in range(count):
        north, east = divmod(index, math.ceil(math.sqrt(count)))
        heights = hills(east * 100_000 + degree, (north + 1) * 100_000 - degree)
        heights.clip(0).astype(">i2").tofile(folder / "tiles" / f"N{30 + north}E{east:03}.hgt")
    return "tiles"


def write_texture(path: Path, random: np.random.Generator) -> None:
    pixels = random.integers(64, size=(128, 128, 3)) + random.integers(192, size=3)
    path.write_bytes(struct.pack("<2xB9xHHBx", 2, 128, 128, 24) + pixels.astype(np.uint8).tobytes())


def vase(random: np.random.Generator) -> tuple[Floats, Floats, NDArray[np.intp]]:
    """The positions, texture coordinates and 288 triangles of a shape 6 units high that is like no other."""
    uvs = np.indices((13, 13)).reshape(2, -1).T / 12
    radii, angles = np.tile(random.uniform(1, 2.5, 13), 13), uvs[:, 0] * 2 * np.pi
    corners = np.arange(13 * 13).reshape(13, 13)[:-1, :-1].reshape(-1, 1)
    return (np.column_stack([radii * np.cos(angles), radii * np.sin(angles), uvs[:, 1] * 6]), uvs,
            np.vstack([corners + [0, 13, 14], corners + [0, 14, 1]]))


def make_models(folder: Path, count: int) -> str:
    """Each with a texture of its own and 20 copies, all within 3 km."""
    random = np.random.default_rng(1)
    rows = ["model,x,y,heading"]
    for index in range(count):
        positions, uvs, triangles = vase(random)
        (folder / f"{index}.obj").write_text("\n".join([
            f"mtllib {index}.mtl\nusemtl own", *(f"v {x:.3f} {z:.3f} {-y:.3f}" for x, y, z in positions.tolist()),
            *(f"vt {u:.3f} {v:.3f}" for u, v in uvs.tolist()),
            *(f"f {a}/{a} {b}/{b} {c}/{c}" for a, b, c in (triangles + 1).tolist())]))
        (folder / f"{index}.mtl").write_text(f"newmtl own\nKd 1 1 1\nmap_Kd {index}.tga\n")
        write_texture(folder / f"{index}.tga", random)
        rows += [f"{index}.obj,{x:.1f},{y:.1f},{index % 360}" for x, y in random.uniform(-1500, 1500, (20, 2))]
    (folder / "placed.csv").write_text("\n".join(rows))
    return make_hills(folder, 200, "sea level = none\n[Objects all]\nplacements = placed.csv\n")


def make_lakes(folder: Path, count: int) -> str:
    """Up to 500 m wide, with 1,000 points each, in one GeoJSON file."""
    random = np.random.default_rng(1)
    angles = np.linspace(0, 2 * np.pi, 1000)
    polygons = []
    for middle in random.uniform(-9000, 9000, (count, 2)):
        radii = random.uniform(40, 200) * (1 + 0.2 * np.sin(3 * angles) + 0.05 * np.sin(41 * angles))
        outline = middle + np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
        polygons.append([outline.round(2).tolist()])
    (folder / "lakes.geojson").write_text(json.dumps({"type": "MultiPolygon", "coordinates": polygons}))
    return make_hills(folder, 1000, "[Lake all]\noutline = lakes.geojson\n")


def sized(body: bytes) -> bytes:
    return struct.pack("<I", len(body)) + body


def tes3_record(tag: str, *fields: tuple[str, bytes]) -> bytes:
    body = b"".join(name.encode() + sized(value) for name, value in fields)
    return tag.encode() + struct.pack("<I8x", len(body)) + body


def nif_of(texture: str, random: np.random.Generator) -> bytes:
    """A vase as a textured NiTriShape, in Morrowind's units."""
    positions, uvs, triangles = vase(random)
    unnamed = struct.pack("<Iii", 0, -1, -1)
    blocks = {
        "NiTriShape": unnamed + struct.pack("<H12x10f12xIiIii", 0, *np.eye(3).ravel(), 1, 1, 2, 0, 1, -1),
        "NiTriShapeData": struct.pack("<HI", len(uvs), 1) + (positions * 70).astype("<f4").tobytes()
        + struct.pack("<I12xfIHI", 0, 500, 0, 1, 1) + uvs.astype("<f4").tobytes()
        + struct.pack("<HI", len(triangles), triangles.size) + triangles.astype("<u2").tobytes() + bytes(2),
        "NiTexturingProperty": unnamed + struct.pack("<H7i6x", 0, 2, 1, 1, 3, 3, 2, 0),
        "NiSourceTexture": unnamed + b"\1" + sized(texture.encode()) + struct.pack("<3iB", 5, 1, 3, 1)}
    return (b"NetImmerse File Format, Version 4.0.0.2\n" + struct.pack("<II", 0x04000002, len(blocks))
            + b"".join(sized(kind.encode()) + body for kind, body in blocks.items()) + struct.pack("<Ii", 1, 0))


def tes3_cell(x: int, y: int, ids: list[bytes], first: int, random: np.random.Generator) -> bytes:
    """Its land, and 200 references that are numbered from `first`."""
    steps = (hills(*((cell + np.linspace(0, 1, 65)) * 117 for cell in (x, y))) * 70 / 8).round()
    rises = np.diff(steps, prepend=np.vstack([steps[:1, :1], steps[:-1, :1]]))
    references: list[tuple[str, bytes]] = []
    for number, (column, row) in enumerate(random.integers(64, size=(200, 2)), first):
        place = struct.pack("<3f8xf", x * 8192 + column * 128, y * 8192 + row * 128, steps[row, column] * 8, number % 6)
        references += [("FRMR", struct.pack("<I", number)), ("NAME", ids[number % len(ids)]), ("DATA", place)]
    return (tes3_record("LAND", ("INTV", struct.pack("<ii", x, y)), ("DATA", struct.pack("<I", 7)),
                        ("VHGT", struct.pack("<f", steps[0, 0]) + rises.astype(np.int8).tobytes() + bytes(3)),
                        ("VTEX", random.integers(1, 3, 256).astype("<u2").tobytes()))
            + tes3_record("CELL", ("NAME", b"\0"), ("DATA", struct.pack("<Iii", 0, x, y)), *references))


def make_mods(folder: Path, count: int) -> str:
    """Each in a folder of its own, with 10 models, 2 land textures and 6 cells. The one before is its master."""
    random = np.random.default_rng(1)
    width = 6 * math.ceil(math.sqrt(count / 6))
    for mod in range(count):
        data = folder / f"mod{mod}"
        (data / "meshes").mkdir(parents=True)
        (data / "textures").mkdir()
        names = [f"m{mod}_{index}" for index in range(10)]
        for name in names:
            (data / "meshes" / f"{name}.nif").write_bytes(nif_of(f"{name}.tga", random))
            write_texture(data / "textures" / f"{name}.tga", random)
        ids = [f"{name}\0".encode() for name in names]
        records = [tes3_record("STAT", ("NAME", key), ("MODL", key.replace(b"\0", b".nif\0"))) for key in ids]
        records += [tes3_record("LTEX", ("NAME", ids[index]), ("INTV", struct.pack("<I", index)),
                                ("DATA", f"{names[index]}.tga\0".encode())) for index in range(2)]
        records += [tes3_cell(cell % width, cell // width, ids, 1 + cell % 6 * 200, random)
                    for cell in range(6 * mod, 6 * mod + 6)]
        master = [("MAST", f"mod{mod - 1}.esp\0".encode()), ("DATA", bytes(8))] if mod else []
        header = tes3_record("TES3", ("HEDR", struct.pack("<f292xI", 1.3, len(records))), *master)
        (data / f"mod{mod}.esp").write_bytes(header + b"".join(records))
    (folder / "openmw.cfg").write_text("".join(f"data=mod{mod}\ncontent=mod{mod}.esp\n" for mod in range(count)))
    return "openmw.cfg"


def make_forest(models: Path | None, folder: Path, count: int) -> str:
    """A million to each 100 square km."""
    if not models:
        raise ValueError("the placements case needs --models")
    subprocess.run([sys.executable, Path(__file__).with_name("make_forest.py"), models, folder, f"--objects={count}",
                    f"--size-km={math.sqrt(count) / 100}"], check=True, stdout=subprocess.DEVNULL)
    return "forest.farshore"


def make_flight(folder: Path, teleports: int) -> str:
    """30 s at 80 m/s and about 150 m up, in a world 40 km wide, cut by jumps to anywhere in it."""
    random = np.random.default_rng(1)
    rows = ["t,x,y,z,look_x,look_y,look_z"]
    leg = 30 / (teleports + 1)
    for index, (x, start) in enumerate(random.uniform(-15_000, 15_000, (teleports + 1, 2))):
        for seconds in np.linspace(0, leg - 0.001, math.ceil(leg) + 1):
            y = start + 80 * seconds
            z = max(hills(np.array([x]), np.array([y])).item(), 0) + 150
            rows.append(f"{index * leg + seconds:.3f},{x:.1f},{y:.1f},{z:.1f},{x:.1f},{y + 500:.1f},{z - 100:.1f}")
    (folder / "flight.csv").write_text("\n".join(rows))
    return make_hills(folder, 2000)


@dataclass(frozen=True)
class Case:
    make: Callable[[Path, int], str]
    unit: str
    counts: tuple[int, ...]
    is_raster: bool = False
    sizes: tuple[str, ...] = ()  # With any, the case is a flight at each, for a GPU.


def cases(models: Path | None) -> dict[str, Case]:
    pixels = (40_000_000, 400_000_000)
    return {
        "tiny": Case(make_hills, "pixels a side", (33,)),
        "geotiff": Case(make_geotiff, "pixels", pixels, is_raster=True),
        "overviews": Case(partial(make_geotiff, overviews=True), "pixels", pixels, is_raster=True),
        "strips": Case(partial(make_geotiff, tiled=False), "pixels", pixels, is_raster=True),
        "tiles": Case(make_tiles, "tiles", (40, 400), is_raster=True),
        "mods": Case(make_mods, "content files", (30, 300)),
        "models": Case(make_models, "models", (500, 5000)),
        "lakes": Case(make_lakes, "lakes", (20, 200)),
        "placements": Case(partial(make_forest, models), "objects", (1_000_000, 10_000_000)),
        "4k": Case(make_flight, "teleports", (0,), sizes=("1216x684", "3840x2160")),
        "teleports": Case(make_flight, "teleports", (2, 29), sizes=("1920x1080",))}


def world_of(case: Case, count: int, folder: Path) -> Path:
    """Made once, and in another process: a command's peak memory would otherwise start from this one's."""
    stamp = folder / "made.txt"
    if not stamp.exists():
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        with ProcessPoolExecutor(1) as pool:
            stamp.write_text(pool.submit(case.make, folder, count).result())
    return folder / stamp.read_text()


# The measurements. Each gives a row's cells.


def cost_of(command: list[str], empty: str, shader_cache: Path) -> str:
    """With an empty disk cache, and none of the user's settings."""
    print(shlex.join(command), file=sys.stderr)
    environment = {"MESA_SHADER_CACHE_DIR": str(shader_cache), **os.environ, "XDG_CONFIG_HOME": empty,
                   "XDG_CACHE_HOME": empty}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise ValueError(f"{shlex.join(command)} ended with {os.waitstatus_to_exitcode(status)}")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss / 1024:,.0f} MiB"


def commands(args: argparse.Namespace, case: Case, world: Path) -> Iterator[Report]:
    farshore = shlex.split(args.farshore)
    with tempfile.TemporaryDirectory() as empty:
        jobs: dict[str, list[str]] = {
            "info": ["--at", "0,0"], "check": [], "new": ["-o", f"{empty}/new.farshore"],
            "shot": ["-o", f"{empty}/shot.png", "--size", "320x180", "--set", "Look/quality=low"]}
        with tempfile.TemporaryDirectory() as other:  # So that no row pays for compiling shaders.
            cost_of([*farshore, "shot", str(world), *jobs["shot"]], other, args.folder / "mesa")
        yield {f"`{job}`": cost_of([*farshore, job, str(world), *options], empty, args.folder / "mesa")
               if case.is_raster or job != "new" else "" for job, options in jobs.items()}


def calls(args: argparse.Namespace, case: Case, world: Path) -> Iterator[Report]:
    if args.probe.exists():
        probe = [str(args.probe), str(world)]
        costs = run([*probe, str(args.probe.parent.parent / "lib/osgdb_farshore.so")]) | run(probe)
        yield {call: f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}" for call, cost in costs.items()}


def flights(args: argparse.Namespace, case: Case, world: Path) -> Iterator[Report]:
    for size in case.sizes:
        bench = run([*shlex.split(args.farshore), "bench", str(world), "--path", str(world.with_name("flight.csv")),
                     "--size", size, "--frames", str(args.frames), "--set", "Look/quality=low", "--json"])
        yield {"Size": size, "Load, s": bench["load_s"], "Median, ms": bench["frame_ms"]["p50"],
               "99th, ms": bench["frame_ms"]["p99"], "Longest, ms": bench["frame_ms"]["max"],
               "Late": bench["late_frames"], "With a stand-in": bench["unready_frames"],
               "Resident, MiB": bench["peak_rss_mib"], "GPU, MiB": bench["gpu_mib"]}


TABLES = {"commands": commands, "calls": calls, "flights": flights}


def print_table(args: argparse.Namespace, table: str) -> None:
    has_heading = False
    for name in args.cases:
        case = cases(args.models)[name]
        if bool(case.sizes) != (table == "flights"):
            continue
        for count in case.counts:
            for row in TABLES[table](args, case, world_of(case, count, args.folder / f"{name}-{count}")):
                if not has_heading:
                    print(f"\n| Case | Input | {' | '.join(row)} |\n|---|---|{'--:|' * len(row)}")
                    has_heading = True
                print(f"| `{name}` | {count:,} {case.unit} | {' | '.join(map(str, row.values()))} |", flush=True)


def parse_arguments() -> argparse.Namespace:
    names = list(cases(None))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the inputs are made, and kept for the next run")
    parser.add_argument("--cases", nargs="+", choices=names, default=names, metavar="CASE",
                        help="any of %(choices)s (default: all)")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES), help="default: all")
    parser.add_argument("--models", type=Path, metavar="DIR", help="make_forest.py's models, for the placements case")
    parser.add_argument("--frames", type=int, default=1800, metavar="N", help="of each flight (default: %(default)s)")
    add_farshore_option(parser)
    parser.add_argument("--probe", type=Path, default=Path(__file__).parent.parent / "build/bin/farshore-probe",
                        metavar="FILE", help="times the calls, if it has been built (default: %(default)s)")
    args = parser.parse_args()
    args.folder = args.folder.absolute()
    return args


def main() -> None:
    args = parse_arguments()
    try:
        for table in args.tables:
            print_table(args, table)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"measure_scaling.py: {error}")


if __name__ == "__main__":
    main()
