"""The real suite: the user's models, views from inside, and parts as CAD programs export them."""

from collections.abc import Iterator

from .frames import race
from .processes import figure
from .session import Scene, Session, inside_view
from .tables import Cell, print_table


def real_suite(session: Session) -> list[Scene]:
    size = 20_000 // session.shrink
    hall = Scene("hall", size, camera=inside_view("0.05,-0.25,0.9", "-0.2,-0.3,-1"))
    return [*session.extras(), Scene("cylinder", size), Scene("flange", size), hall]


def real(session: Session) -> None:
    """the z-buffer's frame and first picture, and the painter's frame, on the real suite"""
    scenes = real_suite(session)
    race(session, "Real suite: z-buffer", scenes, ("zbuffer", []), ("llvmpipe", []), (15, 6))
    race(session, "Real suite: painter", scenes, ("painter", []), ("cairo", []), (4, 2))
    ratios: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in scenes:
            result = session.bench(scene, "zbuffer")
            peer_ms, build_ms = session.peer_ms(scene, "llvmpipe"), figure(result, "build_ms")
            ratios[scene.name] = peer_ms / (build_ms + figure(result, "frame_ms"))
            yield [scene.name, figure(result, "triangles"), peer_ms, build_ms, ratios[scene.name]]

    title = "Real suite: z-buffer with its build"
    note = "The build and one frame together, against one warm frame of llvmpipe. Times in ms."
    print_table(title, note, ["Scene", "Triangles", "llvmpipe", "Build", "Ratio"], rows())
    session.targets.mean_at_least(title, ratios, 5)
    session.targets.each_at_least(title, ratios, 3)
