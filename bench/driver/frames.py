"""Frame times against llvmpipe and plain Cairo, the BSP tree's build, and the limit."""

from collections.abc import Iterator, Sequence

from .processes import Word, figure
from .session import Scene, Session
from .tables import Cell, print_table

MOST_FRAGMENTS = {"sphere": 1.1, "surfaces": 1.1, "city": 1.5, "spheres": 2.0, "soup": 6.0}


def race(
    session: Session,
    title: str,
    scenes: list[Scene],
    ours: tuple[str, Sequence[Word]],
    theirs: tuple[str, Sequence[Word]],
    least: tuple[float, float],
) -> dict[str, float]:
    """One back end against one peer. `least` is the target for the mean, and for each scene."""
    (backend, options), (peer, peer_options) = ours, theirs
    ratios: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in scenes:
            peer_ms = session.peer_ms(scene, peer, *peer_options)
            our_ms = session.frame_ms(scene, backend, *options)
            ratios[scene.name] = peer_ms / our_ms
            yield [scene.name, peer_ms, our_ms, peer_ms / our_ms]

    headings = ["Scene", peer, backend, "Ratio"]
    print_table(title, "Median frames in ms. A ratio above 1 is zpaint's lead.", headings, rows())
    session.targets.mean_at_least(title, ratios, least[0])
    session.targets.each_at_least(title, ratios, least[1])
    return ratios


def zbuffer(session: Session) -> None:
    """the z-buffer's frame against llvmpipe"""
    title = "Z-buffer against llvmpipe"
    race(session, title, session.suite(), ("zbuffer", []), ("llvmpipe", []), (10, 5))


def smooth(session: Session) -> None:
    """the same with 4 samples, lit and Gouraud-shaded, against flat 4x MSAA"""
    title = "Z-buffer with 4 samples, light and Gouraud against llvmpipe with 4x MSAA"
    ours = ("zbuffer", ["--samples", "4", "--shading", "gouraud"])
    race(session, title, session.suite(), ours, ("llvmpipe", ["--samples", "4"]), (5, 2))


def painter(session: Session) -> None:
    """the painter's frame against qsort and plain Cairo"""
    title = "Painter against plain Cairo"
    race(session, title, session.suite(), ("painter", []), ("cairo", []), (5, 2))


def bsp(session: Session) -> None:
    """the BSP painter's frame, build and fragments"""
    scenes = session.sized(100_000) + session.extras()
    race(session, "BSP painter against plain Cairo", scenes, ("bsp", []), ("cairo", []), (5, 3))
    builds: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in scenes:
            result = session.bench(scene, "bsp")
            build_ms = figure(result, "build_ms")
            fragments = figure(result, "fragments") / figure(result, "triangles")
            builds[scene.name] = build_ms / session.peer_ms(scene, "cairo")
            if scene.shape in MOST_FRAGMENTS:
                session.targets.each_at_most(
                    "BSP fragments a triangle", {scene.name: fragments}, MOST_FRAGMENTS[scene.shape]
                )
            yield [
                scene.name,
                build_ms,
                builds[scene.name],
                fragments,
                figure(result, "tree_depth"),
            ]

    headings = ["Scene", "Build, ms", "In plain Cairo frames", "Fragments a triangle", "Depth"]
    print_table("BSP build", "All the work that is done once a scene.", headings, rows())
    session.targets.mean_at_most("BSP build in plain Cairo frames", builds, 3)


def limit(session: Session) -> None:
    """how far frames are from the time to read the triangles and write the pixels"""

    def rows() -> Iterator[list[Cell]]:
        for scene in session.suite():
            floor = session.peer_ms(scene, "memory")
            times = [session.frame_ms(scene, backend) for backend in ("zbuffer", "painter")]
            yield [
                scene.name,
                floor,
                *(ms / floor for ms in (*times, session.peer_ms(scene, "llvmpipe"))),
            ]

    note = (
        "The limit is the time for all threads to read 40 bytes a triangle and write 4 bytes a "
        "pixel, from whatever cache holds them. Frames are multiples of it."
    )
    headings = ["Scene", "Limit, ms", "zbuffer", "painter", "llvmpipe"]
    print_table("Distance from the memory limit", note, headings, rows())
