"""The live page in Chromium against the native window."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from .processes import Caps, Record, figure, run
from .session import Session
from .tables import Cell, print_table
from .viewer import WINDOW

ROOT = Path(__file__).resolve().parents[2]


def build_page(session: Session) -> None:
    steps: list[list[str | Path]] = [
        [ROOT / "tools/quickstart", "install", "chromium=command:chromium", "npm=command:npm"],
        [ROOT / "tools/quickstart", "web"],
        [ROOT / "tools/web/install-packages"],
    ]
    environment = {**os.environ, "ZPAINT_BUILD_DIR": str(session.bin.parent)}
    for step in steps:
        subprocess.run(step, cwd=session.folder, env=environment, stdout=sys.stderr, check=True)


def time_page(session: Session, page: Path, pixels: float) -> Record:
    command = ["node", ROOT / "bench/web_frames.mjs", page, pixels]
    records = [run(command, Caps()).record() for _ in range(session.rounds)]
    return {key: min(figure(record, key) for record in records) for key in records[0]}


def web(session: Session) -> None:
    """the live page's size, first picture and frame, against the window's on one thread"""
    plain = session.bin / "zpaint.html"
    if not plain.exists():
        build_page(session)
    ratios: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in session.sized(10_000) + session.extras():
            native = session.viewer(scene, "--size", WINDOW, "--threads", 1)
            page = session.folder / "page.html"
            session.run("zpaint", "web", session.path(scene), *session.camera, *scene.camera, "-o", page)
            ours = time_page(session, page, figure(native, "panel_pixels"))
            times = [figure(record, "frame_ms") for record in (native, ours)]
            if not scene.file:
                ratios[scene.name] = times[1] / times[0]
            yield [scene.name, *times, times[1] / times[0], figure(ours, "first_picture_ms")]

    note = (
        "Frames in ms while the scene turns, from a mouse event to three back ends' pictures and "
        f"error maps. The window is {WINDOW}, and the page's pictures have as many pixels as its."
    )
    headings = ["Scene", "Window, 1 thread", "Page", "Ratio", "First picture"]
    print_table("Live page", note, headings, rows())
    first_ms = figure(time_page(session, plain, 100_000), "first_picture_ms")
    session.targets.each_at_most("Page's frame in the window's frames", ratios, 3)
    session.targets.each_at_most("Page's first picture, ms", {"zpaint.html": first_ms}, 1000)
    session.targets.each_at_most("Page's size, MB", {"zpaint.html": plain.stat().st_size / 1e6}, 5)
