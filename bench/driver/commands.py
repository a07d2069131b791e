"""Whole commands, from the start of the process to the finished file."""

from collections.abc import Iterator

from .processes import Caps, Word, figure
from .session import Session
from .tables import Cell, print_table

# A command, and the extension of the file that it writes.
COMMANDS = (
    ("info", ""),
    ("render", "png"),
    ("render", "svg"),
    ("compare", "png"),
    ("explain", ""),
    ("sweep", "png"),
    ("steps", "html"),
    ("bench", ""),
)
STAGES = ("load", "build", "draw", "save")


def render(session: Session) -> None:
    """`zpaint render` to PNG against a whole llvmpipe process"""
    ratios: dict[str, float] = {}

    def rows() -> Iterator[list[Cell]]:
        for scene in session.suite():
            job = (session.path(scene), *session.view(), "--output")
            theirs = session.fastest("peer", "llvmpipe", *job, session.folder / "theirs.ppm")
            ours = session.fastest("zpaint", "render", *job, session.folder / "ours.png")
            ratios[scene.name] = theirs.seconds / ours.seconds
            yield [scene.name, 1000 * theirs.seconds, 1000 * ours.seconds, ratios[scene.name]]

    note = (
        "Whole processes in ms. llvmpipe draws one frame with no anti-aliasing and writes a PPM; "
        "zpaint anti-aliases as it does by default and writes a PNG."
    )
    print_table("File to picture", note, ["Scene", "llvmpipe", "zpaint render", "Ratio"], rows())
    session.targets.each_at_least("Whole render to PNG against llvmpipe", ratios, 3)


def commands(session: Session) -> None:
    """every command with its default options, and the C API's stages"""
    large = session.sized(1_000_000)[0]
    sources: list[tuple[str, Word]] = [("demo:cycle", "demo:cycle")]
    sources += [(model.name, model.file) for model in session.models if model.file]
    sources += [(large.name, session.path(large))]

    def rows() -> Iterator[list[Cell]]:
        for command, extension in COMMANDS:
            output: list[Word] = ["-o", session.folder / f"ours.{extension}"] if extension else []
            runs = (
                session.run("zpaint", command, source, *output, caps=Caps(seconds=60))
                for _, source in sources
            )
            yield [f"{command} {extension}".strip(), *(1000 * run.seconds for run in runs)]
        picture = session.folder / "ours.png"
        records = [session.run("api_stages", source, picture).record() for _, source in sources]
        for stage in STAGES:
            yield [f"C API: {stage}", *(figure(record, stage) for record in records)]

    note = "In ms, with default options and at most a minute. The C API's stages are those of a render to PNG."
    print_table("Whole commands", note, ["Command", *(name for name, _ in sources)], rows())
