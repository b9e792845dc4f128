#!/usr/bin/python3
"""Runs the ```console blocks of one Markdown page against a new server, and checks what they print.

In such a block "$ " starts a command, which goes on for as many lines as the shell needs. The lines after it must
appear in its output, in order. Spacing is ignored, and "..." stands for anything. A command must succeed, unless its
expected output has a line that starts with "error", in either case. The commands of a page share one shell.
"""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77
END = "\x1e"  # Printed around each command's exit status.


@dataclass
class Step:
    command: str
    expected: list[str] = field(default_factory=list)


def is_complete(command: str) -> bool:
    # An unfinished here-document is only a warning, so any complaint counts.
    return not command.endswith("\\") and not subprocess.run(["bash", "-nc", command], capture_output=True).stderr


def read_steps(page: Path) -> list[Step]:
    steps = []
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        lines = iter(block.splitlines())
        for line in lines:
            if line.startswith("$ "):
                command = line[2:]
                while not is_complete(command):
                    command += "\n" + next(lines)
                steps.append(Step(command))
            elif line.strip():
                steps[-1].expected.append(line)
    return steps


def fault_in(step: Step, output: str, status: int) -> str | None:
    if (status != 0) != any(line.lower().startswith("error") for line in step.expected):
        return f"it exited with {status}"
    rest = "".join(output.split())
    for line in step.expected:
        for part in filter(None, "".join(line.split()).split("...")):
            _, found, rest = rest.partition(part)
            if not found:
                return f"it did not print: {line}"
    return None


@contextlib.contextmanager
def server(programs: Path, data: Path) -> Iterator[str]:
    flags = ["--listen", "127.0.0.1:0", "--data-dir", str(data), "--catalog", str(ROOT / "examples/catalog.json")]
    with subprocess.Popen([str(programs / "entitled"), *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def run_steps(steps: list[Step], programs: Path) -> str:
    with tempfile.TemporaryDirectory() as name:
        # A stand-in for the checkout, so that what the commands write stays out of the real one.
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "build").symlink_to(programs.parent)
        for shared in "examples", "protos", "scripts":
            (folder / shared).symlink_to(ROOT / shared)
        with server(programs, folder / "data") as address:
            script = "".join(f"{step.command}\nprintf '{END}%s{END}' $?\n" for step in steps)
            script = re.sub(r"(localhost|127\.0\.0\.1):50051", address, script)
            path = f"{programs}:{os.environ['PATH']}"
            return subprocess.run(
                ["bash", "-o", "pipefail", "-c", script],
                cwd=folder,
                env={**os.environ, "ENTITLED_SERVER": address, "PATH": path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            ).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--programs", type=Path, default=ROOT / "build/bin")
    arguments = parser.parse_args()

    steps = read_steps(arguments.page)
    if any("grpcurl" in step.command for step in steps) and not shutil.which("grpcurl"):
        print("This page needs grpcurl.")
        return SKIPPED
    results = run_steps(steps, arguments.programs.resolve()).split(END)[:-1]
    for step, output, status in zip(steps, results[::2], results[1::2], strict=True):
        print(f"$ {step.command}\n{output}", end="")
        if fault := fault_in(step, output, int(status)):
            print(f"FAILED: {fault}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
