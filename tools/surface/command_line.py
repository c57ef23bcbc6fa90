"""The commands, flags and built-in scenes of `cairn`, as it lists them."""

import re
import subprocess
from collections.abc import Iterator


def output_of(*arguments: str) -> str:
    return subprocess.check_output(["build/bin/cairn", *arguments], text=True)


def flags_in(help_text: str) -> list[str]:
    return [flag for names in re.findall(r"(?m)^  (-\S+)", help_text) for flag in names.split(",")]


def facts() -> Iterator[str]:
    overview = output_of("--help")
    yield from (f"cairn {flag}" for flag in flags_in(overview))
    for command in re.findall(r"(?m)^  (\w+)", overview.partition("Subcommands:")[2]):
        yield from (f"cairn {command} {flag}" for flag in flags_in(output_of(command, "--help")))
    yield from (f"scene {name}" for name in re.findall(r"(?m)^([a-z][\w-]*)", output_of("scenes")))
