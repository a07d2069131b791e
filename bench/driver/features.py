"""What each feature adds to a frame, and the span buffers."""

from collections.abc import Iterator
from pathlib import Path

from . import variants
from .processes import figure
from .session import Session
from .tables import Cell, print_table

UNLIT = ["--light", "none"]
MOST_COST = {"Gouraud light": 3, "Corner colours": 3, "Texture": 3, "Edges": 3, "Dashed edges": 6}


def _features(path: Path) -> dict[str, tuple[Path, list[str]]]:
    return {
        "Flat light": (path, ["--light", "0,0,1"]),
        "Gouraud light": (path, ["--shading", "gouraud"]),
        "Corner colours": (variants.with_corner_colors(path), []),
        "Texture": (variants.with_texture(path), UNLIT),
        "Edges": (path, ["--edges"]),
        "Dashed edges": (path, ["--edges", "--hidden-lines", "dashed"]),
    }


def features(session: Session) -> None:
    """the cost of Gouraud colour, textures and edges"""
    costs: dict[str, dict[str, float]] = {feature: {} for feature in MOST_COST}
    scenes = session.sized(100_000)
    cases = {scene: _features(session.path(scene)) for scene in scenes}

    def rows() -> Iterator[list[Cell]]:
        others = [(backend, scenes[0]) for backend in ("painter", "bsp", "cbuffer", "sbuffer")]
        for backend, scene in [("zbuffer", scene) for scene in scenes] + others:
            plain_ms = session.frame_ms(scene, backend)
            row: list[Cell] = [f"{backend}, {scene.name}", plain_ms]
            for feature, (path, options) in cases[scene].items():
                cost = session.frame_ms(path, backend, *options) / plain_ms
                if backend == "zbuffer" and feature in costs:
                    costs[feature][scene.name] = cost
                row.append(cost)
            yield row

    note = "Frames as multiples of the flat, opaque, unlit one."
    print_table("Features", note, ["Frame", "Plain, ms", *cases[scenes[0]]], rows())
    for feature, by_scene in costs.items():
        session.targets.each_at_most(f"Z-buffer's cost of: {feature}", by_scene, MOST_COST[feature])


def transparency(session: Session) -> None:
    """right transparency against the naive z-buffer's"""

    def rows() -> Iterator[list[Cell]]:
        for scene in [*session.sized(100_000), session.layers()]:
            glass = variants.translucent(session.path(scene))
            naive = session.frame_ms(glass, "zbuffer", *UNLIT, "--naive-transparency")
            right = session.frame_ms(glass, "zbuffer", *UNLIT)
            opaque = session.frame_ms(scene, "zbuffer")
            yield [
                scene.name,
                opaque,
                naive,
                right,
                right / naive,
                session.frame_ms(glass, "bsp", *UNLIT),
            ]

    note = (
        "Frames in ms, with every triangle half opaque. The naive z-buffer blends in file order "
        "and writes depth; the right one blends each pixel's layers in depth order."
    )
    headings = ["Scene", "Opaque", "Naive", "Right", "Right / naive", "BSP painter"]
    print_table("Transparency", note, headings, rows())


def spans(session: Session) -> None:
    """the C-buffer and the S-buffer"""

    def rows() -> Iterator[list[Cell]]:
        for scene in [*session.sized(1000, 100_000), session.layers(), *session.extras()]:
            row: list[Cell] = [scene.name, session.peer_ms(scene, "llvmpipe")]
            for backend in ("cbuffer", "sbuffer"):
                result = session.bench(scene, backend)
                row += [figure(result, "frame_ms"), figure(result, "spans")]
                row.append(figure(result, "span_bytes") / 1000)
            yield row

    headings = ["Scene", "llvmpipe", "cbuffer", "Spans", "kB", "sbuffer", "Spans", "kB"]
    print_table("Span buffers", "Frames in ms, and the spans that they take.", headings, rows())
