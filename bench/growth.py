#!/usr/bin/env python3
"""Runs zpaint on ordinary scenes at two sizes, and prints how its CPU time and memory grow."""

import argparse
import resource
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import growth_scenes as scenes
from driver.processes import Caps, run
from driver.tables import Cell, Targets, print_table

FACTOR = 10
MOST_GROWTH = 15
MOST_MEGABYTES = 250


@dataclass(frozen=True)
class Case:
    write: Callable[[Path, int], Path]
    size: int  # the larger
    command: str  # the word after `zpaint`, the output's name, and any options
    has_targets: bool = True


CASES = (
    Case(scenes.cylinder, 100_000, "render out.svg"),
    Case(scenes.cylinder, 100_000, "render out.svg -b bsp"),
    Case(scenes.cone, 100_000, "render out.svg"),
    Case(scenes.cylinder, 20_000, "render out.svg --edges"),
    Case(scenes.cone, 20_000, "render out.svg --edges"),
    Case(scenes.disc, 3000, "render out.png"),
    Case(scenes.coast, 100_000, "render out.png"),
    Case(scenes.labels, 10_000, "render out.png"),
    Case(scenes.billboards, 3000, "render out.png"),
    Case(scenes.forest, 100, "render out.png"),
    Case(scenes.boxes, 30_000, "render out.svg"),
    Case(scenes.cylinder, 100_000, "compare out.png"),
    # The overlaps themselves grow faster than the spheres.
    Case(scenes.glass, 100, "render out.svg", has_targets=False),
)


@dataclass(frozen=True)
class Cost:
    seconds: float  # of CPU time; NaN if it failed
    megabytes: float


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(zpaint: Path, case: Case, size: int, rounds: int) -> Cost:
    """The cheapest round, since other work on the machine only ever adds to the time."""
    with tempfile.TemporaryDirectory(prefix="zpaint-growth-") as name:
        folder = Path(name)
        verb, output, *options = case.command.split()
        scene = case.write(folder / "scene", size)
        costs = []
        for _ in range(rounds):
            before = cpu_of_children()
            outcome = run([zpaint, verb, scene, "-o", folder / output, *options], Caps(120))
            if outcome.failure:
                return Cost(outcome.seconds, outcome.peak_bytes)
            costs.append(Cost(cpu_of_children() - before, outcome.peak_bytes / 1e6))
        return min(costs, key=lambda cost: cost.seconds)


def parse_arguments() -> argparse.Namespace:
    kinds = {case.write.__name__: case.write.__doc__ for case in CASES}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="scenes:\n" + "\n".join(f"  {name:<12}{text}" for name, text in kinds.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("zpaint", type=Path, help="the command to measure")
    parser.add_argument("--scene", action="append", choices=kinds, help="default: all")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3, metavar="N")
    arguments = parser.parse_args()
    if not arguments.zpaint.is_file():
        parser.error(f"{arguments.zpaint}: there is no such file")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    growth: dict[str, float] = {}
    memory: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for case in CASES:
            if arguments.scene and case.write.__name__ not in arguments.scene:
                continue
            small, large = (
                measure(arguments.zpaint.resolve(), case, size, arguments.rounds)
                for size in (case.size // FACTOR, case.size)
            )
            name = f"{case.write.__name__}, {case.command.replace('out.', 'to ')}"
            ratio = large.seconds / small.seconds
            if case.has_targets:
                growth[name], memory[name] = ratio, large.megabytes
            yield [name, case.size, small.seconds, large.seconds, ratio, large.megabytes]

    headings = ["Scene", "n", f"CPU s at n/{FACTOR}", "CPU s at n", "Ratio", "MB at n"]
    print_table("Growth", "Whole processes, with the default view and threads.", headings, rows())
    targets = Targets()
    targets.each_at_most(f"CPU time for {FACTOR} times the size", growth, MOST_GROWTH)
    targets.each_at_most("Peak memory, MB", memory, MOST_MEGABYTES)
    targets.print()


if __name__ == "__main__":
    main()
