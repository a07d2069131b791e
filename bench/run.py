#!/usr/bin/env python3
"""Builds zpaint and its peers, runs them on the same scenes, and prints Markdown tables."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from driver import busy, commands, features, frames, pictures, real, scaling, vector, viewer, web
from driver.processes import Caps
from driver.session import SHAPES, Scene, Session, inside_view

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = (
    "libegl-dev=library:egl",
    "libgl-dev=library:gl",
    "libgl2ps-dev=header:gl2ps.h",
    "libegl-mesa0=package:libegl-mesa0",
    "libgl1-mesa-dri=package:libgl1-mesa-dri",
)
PROGRAMS = (
    "zpaint_command",
    "peer",
    "make_scene",
    "picture_diff",
    "api_stages",
    "load_speed",
    "viewer_frames",
)
CAMERA = {
    "eye": "2,1.6,2.6",
    "target": "0,0,0",
    "up": "0,1,0",
    "fov": "40",
    "near": "1",
    "far": "10",
}


def load(session: Session) -> None:
    """zpaint's readers against Assimp's"""
    outcome = session.run("load_speed", max(100_000 // session.shrink, 1000), session.threads)
    print(f"\n## Loading\n\n```\n{outcome.output or outcome.failure}```")


SECTIONS: dict[str, Callable[[Session], None]] = {
    section.__name__: section
    for section in (
        pictures.pictures,
        pictures.gouraud,
        real.real,
        frames.zbuffer,
        frames.smooth,
        frames.painter,
        frames.bsp,
        frames.limit,
        features.features,
        features.transparency,
        features.spans,
        scaling.threads,
        busy.busy,
        scaling.growth,
        viewer.viewer,
        web.web,
        commands.render,
        commands.commands,
        load,
        vector.paths,
        vector.gl2ps,
    )
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<14}{section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"sections:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="default: all")
    add("--skip", action="append", default=[], metavar="SECTION", help="leave this one out")
    add(
        "--scene",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="also use this model",
    )
    add(
        "--inside",
        action="append",
        default=[],
        nargs=3,
        metavar=("FILE", "EYE", "TARGET"),
        help="and this one from within, once it is fitted into the cube from -1 to 1",
    )
    add("--simd", default="avx2", help="as in zpaint (default: %(default)s)")
    add("--shape", action="append", choices=SHAPES, help="use only these shapes")
    add("--seed", type=positive, default=1, help="of the shapes (default: 1)")
    for name, value in CAMERA.items():
        add(f"--{name}", default=value, help=f"as in zpaint (default: {value})")
    add("--size", default="1920x1080", help="default: %(default)s")
    add("--threads", type=positive, default=len(os.sched_getaffinity(0)), help="for both sides")
    add("--frames", type=positive, default=11, help="timed in each run; at most 5 of a large scene")
    add("--rounds", type=positive, default=1, help="repeat each run, and keep the fastest")
    add("--quick", action="store_true", help="a hundredth of the triangles, to try the script")
    add("--gl2ps-seconds", type=positive, default=120, help="its cap (default: %(default)s)")
    add("--gl2ps-gb", type=float, default=min(8, 0.75 * memory / 1e9), help="its cap on memory")
    add("--build-dir", type=Path, default=ROOT / "build-bench", help="default: build-bench")
    add("--no-build", action="store_true", help="use the programs that are there")
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = make_parser()
    # argparse would take the value in "--eye -3,2,1" for an option.
    words: list[str] = []
    for word in sys.argv[1:]:
        words.append(f" {word}" if re.match(r"-[\d.]", word) else word)
    arguments = parser.parse_intermixed_args(words)
    for name in arguments.sections + arguments.skip:
        if name not in SECTIONS:
            parser.error(f"there is no section '{name}'; --help lists them")
    for file in arguments.scene + [Path(file) for file, _, _ in arguments.inside]:
        if not file.is_file():
            parser.error(f"{file}: there is no such file")
    return arguments


def build(folder: Path) -> None:
    steps: list[list[str | Path]] = [
        [ROOT / "tools/quickstart", "install", *PACKAGES],
        [
            "cmake",
            "-S",
            ROOT,
            "-B",
            folder,
            "-G",
            "Ninja",
            "--log-level=WARNING",
            "-DZPAINT_BENCH=ON",
        ],
        ["cmake", "--build", folder, "--target", *PROGRAMS],
    ]
    for step in steps:
        subprocess.run(step, stdout=sys.stderr, check=True)


def print_header(session: Session) -> None:
    """Also the first try of both sides, so that a bad camera stops the run at once."""
    job = (session.path(session.layers()), *session.view())
    ours = session.run("zpaint", "bench", *job, "-b", "zbuffer", "--frames", 1, "--json").record()
    output = session.folder / "figure.svg"
    theirs = (
        ours
        and session.run(
            "peer",
            "gl2ps",
            session.path(session.sized(1000)[0]),
            *session.view(),
            "--output",
            output,
        ).record()
    )
    if not theirs:
        sys.exit(1)
    versions = ", ".join(f"{name} {version}" for name, version in ours["versions"].items())
    print(f"# zpaint and its peers\n\n- Command: `{shlex.join(sys.argv)}`")
    print(f"- Machine: {ours['cpu']}, {session.threads} threads, {session.simd}, load {os.getloadavg()[0]:.1f}")
    print(f"- Versions: {versions}, {theirs['renderer']}, GL2PS {theirs['gl2ps']}")
    print(f"- View: `{shlex.join(map(str, session.view()))}`, seed {session.seed}")
    if not ours["optimized"]:
        print("- **This build is not optimised.**")


def models(arguments: argparse.Namespace) -> list[Scene]:
    scenes = [Scene(file.name, file=file.resolve()) for file in arguments.scene]
    for name, eye, target in arguments.inside:
        file, camera = Path(name).resolve(), inside_view(eye.strip(), target.strip())
        scenes.append(Scene(f"inside {file.name}", file=file, camera=camera))
    return scenes


def main() -> None:
    arguments = parse_arguments()
    if not arguments.no_build:
        build(arguments.build_dir)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: arguments.threads])
    os.environ["LP_NUM_THREADS"] = str(arguments.threads)
    with tempfile.TemporaryDirectory(prefix="zpaint-bench-") as folder:
        session = Session(
            bin=arguments.build_dir.resolve() / "bin",
            folder=Path(folder),
            seed=arguments.seed,
            camera=[word for name in CAMERA for word in (f"--{name}", getattr(arguments, name).strip())],
            size=arguments.size,
            threads=arguments.threads,
            frames=arguments.frames,
            rounds=arguments.rounds,
            shapes=arguments.shape or list(SHAPES),
            models=models(arguments),
            simd=arguments.simd,
            shrink=100 if arguments.quick else 1,
            gl2ps_caps=Caps(arguments.gl2ps_seconds, int(arguments.gl2ps_gb * 1e9)),
        )
        print_header(session)
        for name in arguments.sections or SECTIONS:
            if name not in arguments.skip:
                start = time.perf_counter()
                SECTIONS[name](session)
                print(f"({name} took {time.perf_counter() - start:.0f} s)", file=sys.stderr)
        if session.targets.rows:
            session.targets.print()


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"run.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
