"""Vector files against GL2PS."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .processes import Outcome, figure, run
from .session import Scene, Session
from .tables import Cell, print_table


@dataclass(frozen=True)
class Export:
    outcome: Outcome
    paths: float
    megabytes: float


def _export(outcome: Outcome, file: Path) -> Export:
    """Counts what is in the file, less its background, whatever the writer says."""
    if outcome.failure:
        return Export(outcome, math.nan, math.nan)
    with file.open("rb") as lines:
        shapes = sum(line.count(tag) for line in lines for tag in (b"<path", b"<polygon", b"<rect"))
    return Export(outcome, shapes - 1, file.stat().st_size / 1e6)


def _both(session: Session, scene: Scene) -> tuple[Export, Export]:
    file = session.folder / "figure.svg"
    job = (session.path(scene), *session.view(), "--output", file)
    ours = _export(session.fastest("zpaint", "render", *job, "--json"), file)
    return ours, _export(run([session.bin / "peer", "gl2ps", *job], session.gl2ps_caps), file)


def paths(session: Session) -> None:
    """paths in an SVG for each visible face, beside GL2PS"""
    shares: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in [*session.sized(10_000), session.layers()]:
            ours, theirs = _both(session, scene)
            faces = figure(ours.outcome.record(), "visible_faces") or math.nan
            shares[scene.name] = ours.paths / faces
            yield [
                scene.name,
                faces,
                theirs.paths / faces,
                shares[scene.name],
                theirs.megabytes,
                ours.megabytes,
            ]

    headings = ["Scene", "Visible faces", "GL2PS", "zpaint", "GL2PS, MB", "zpaint, MB"]
    print_table(
        "Paths in an SVG", "Paths for each visible face, and the files' sizes.", headings, rows()
    )
    session.targets.each_at_most("SVG paths for each visible face", shares, 1.5)


def gl2ps(session: Session) -> None:
    """the whole command to SVG against GL2PS (slow)"""
    ratios: dict[str, float] = {}
    memory: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in session.sized(100_000) + session.extras():
            ours, theirs = (export.outcome for export in _both(session, scene))
            memory[scene.name] = ours.peak_bytes / 1e6
            if not theirs.failure:
                ratios[scene.name] = theirs.seconds / ours.seconds
            times: list[Cell] = [
                theirs.failure or theirs.seconds,
                ours.seconds,
                theirs.seconds / ours.seconds,
            ]
            yield [scene.name, *times, theirs.peak_bytes / 1e6, memory[scene.name]]

    caps = session.gl2ps_caps
    note = (
        "Whole processes in seconds, and their peak memory. GL2PS sorts by BSP with its best root "
        f"and occlusion culling, within {caps.seconds:g} s and {caps.bytes / 1e9:.1f} GB. Where it "
        "fails there is no ratio, and the mean leaves the scene out."
    )
    headings = ["Scene", "GL2PS", "zpaint", "Ratio", "GL2PS, MB", "zpaint, MB"]
    print_table("File to SVG", note, headings, rows())
    session.targets.mean_at_least("Whole render to SVG against GL2PS", ratios, 40)
    session.targets.each_at_least("Whole render to SVG against GL2PS", ratios, 12)
    session.targets.each_at_most("Memory of a render to SVG, MB", memory, 300)
