"""Starts the programs that the scripts compare."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def run(command: list[str]) -> Report:
    """The JSON that a program prints. It runs without the user's own settings."""
    print(shlex.join(command), file=sys.stderr)
    with tempfile.TemporaryDirectory() as empty:
        environment = {**os.environ, "XDG_CONFIG_HOME": empty}
        try:
            output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
            report: Report = json.loads(output)
        except (OSError, subprocess.CalledProcessError, json.JSONDecodeError) as error:
            sys.exit(f"{Path(sys.argv[0]).name}: {error}")
    return report


def as_options(settings: list[str]) -> list[str]:
    return [word for setting in settings for word in ("--set", setting)]


def add_farshore_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--farshore", default=shlex.quote(str(Path(__file__).parent.parent / "build/bin/farshore")),
                        metavar="COMMAND", help="how to start Farshore (default: %(default)s)")
