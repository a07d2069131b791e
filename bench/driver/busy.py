"""The default threads against one, while another program keeps a core busy."""

import subprocess
from collections.abc import Iterator

from .processes import Word
from .session import Scene, Session
from .tables import Cell, print_table


def _slowdown(session: Session, *words: Word) -> float:
    """Whole runs, taken in turns and added up, since a median would hide the frames that stall."""
    session.run("zpaint", *words)  # or whichever side went first would pay for cold memory
    seconds = [0.0, 0.0]
    for _ in range(2 + session.rounds):
        seconds[0] += session.run("zpaint", *words).seconds
        seconds[1] += session.run("zpaint", *words, "--threads", 1).seconds
    return seconds[0] / seconds[1]


def _row(session: Session, scene: Scene) -> dict[str, float]:
    job = (session.path(scene), *session.view())
    frames = ("--frames", 200 if scene.triangles <= 1000 else 20, "--times-only", "--json")
    row = {
        backend: _slowdown(session, "bench", *job, "-b", backend, *frames)
        for backend in ("zbuffer", "painter", "bsp")
    }
    for command in ("render", "compare"):
        row[command] = _slowdown(session, command, *job, "-o", session.folder / "busy.png")
    return row


def busy(session: Session) -> None:
    """the default threads against one, beside a busy process"""
    slowdowns: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in session.sized(1000, 100_000):
            row = _row(session, scene)
            slowdowns.update({f"{scene.name}, {name}": value for name, value in row.items()})
            yield [scene.name, *row.values()]

    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as other:
        try:
            note = "The time on the default threads, as a multiple of that on one."
            headings = ["Scene", "zbuffer", "painter", "bsp", "render", "compare"]
            print_table("Beside a busy process", note, headings, rows())
        finally:
            other.kill()
    session.targets.each_at_most("Default threads beside a busy process", slowdowns, 1.25)
