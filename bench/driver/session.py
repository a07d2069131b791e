"""One run's scenes and programs. A figure that several sections use is measured once."""

import math
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .processes import Caps, Outcome, Record, Word, figure, run
from .tables import Targets

SHAPES = ("spheres", "sphere", "city", "surfaces", "soup")


@dataclass(frozen=True)
class Scene:
    """A shape of the suite, or a user's file."""

    shape: str
    triangles: int = 0
    file: Path | None = None
    camera: tuple[str, ...] = ()  # options that replace the run's

    @property
    def name(self) -> str:
        if self.file:
            return self.shape
        for unit, size in (("M", 1_000_000), ("k", 1000)):
            if self.triangles % size == 0:
                return f"{self.shape} {self.triangles // size}{unit}"
        return f"{self.shape} {self.triangles}"


def inside_view(eye: str, target: str) -> tuple[str, ...]:
    return ("--eye", eye, "--target", target, "--fov", "60", "--near", "0.001")


@dataclass
class Session:
    bin: Path
    folder: Path  # for scenes and pictures; removed afterwards
    seed: int
    camera: list[str]
    size: str
    threads: int
    frames: int
    rounds: int
    shapes: list[str]
    models: list[Scene]
    simd: str
    shrink: int  # divides every count of triangles
    gl2ps_caps: Caps
    targets: Targets = field(default_factory=Targets)
    _lists: dict[Scene, Path] = field(default_factory=dict)
    _timings: dict[tuple[Word, ...], Record] = field(default_factory=dict)

    def sized(self, *sizes: int) -> list[Scene]:
        return [Scene(shape, size // self.shrink) for size in sizes for shape in self.shapes]

    def layers(self) -> Scene:
        return Scene("layers", round(200 / self.shrink ** (1 / 3)))

    def extras(self) -> list[Scene]:
        return self.models

    def suite(self) -> list[Scene]:
        return [*self.sized(1000, 100_000, 1_000_000), self.layers(), *self.extras()]

    def maker(self, scene: Scene) -> list[str]:
        recipe: list[Word] = (
            [scene.file] if scene.file else [scene.shape, scene.triangles, self.seed]
        )
        return [str(word) for word in (self.bin / "make_scene", *recipe)]

    def path(self, scene: Scene) -> Path:
        """The triangle list that both sides read."""
        if scene not in self._lists:
            path = self.folder / f"scene-{len(self._lists)}.tri"
            with path.open("wb") as output:
                subprocess.run(self.maker(scene), stdout=output, check=True)
            self._lists[scene] = path
        return self._lists[scene]

    def view(self) -> list[Word]:
        return ["--size", self.size, *self.camera]

    def run(self, program: str, *words: Word, caps: Caps = Caps()) -> Outcome:
        outcome = run([self.bin / program, *words], caps)
        if outcome.failure:
            print(f"{program} {' '.join(map(str, words[:2]))}: {outcome.failure}", file=sys.stderr)
        return outcome

    def fastest(self, program: str, *words: Word) -> Outcome:
        """Other work on the machine only ever slows a run, so the best round is the truest."""
        outcomes = [self.run(program, *words) for _ in range(self.rounds)]
        return min(outcomes, key=lambda outcome: outcome.seconds)

    def _timing(
        self, program: str, scene: Scene | Path, mode: str, options: Sequence[Word]
    ) -> Record:
        path = self.path(scene) if isinstance(scene, Scene) else scene
        options = [*(scene.camera if isinstance(scene, Scene) else ()), *options]
        frames = min(self.frames, 5) if path.stat().st_size > 50e6 else self.frames
        words: tuple[Word, ...] = (mode, path, *self.view(), "--frames", frames, *options)
        if words not in self._timings:
            records = [self.run(program, *words).record() for _ in range(self.rounds)]
            results = [record.get("results", [record])[0] for record in records]
            self._timings[words] = min(
                results, key=lambda result: result.get("frame_ms") or math.inf
            )
        return self._timings[words]

    def bench(self, scene: Scene | Path, backend: str, *options: Word) -> Record:
        """The row that `zpaint bench` gives."""
        words = ["-b", backend, "--simd", self.simd, "--times-only", "--json", *options]
        return self._timing("zpaint", scene, "bench", words)

    def frame_ms(self, scene: Scene | Path, backend: str, *options: Word) -> float:
        return figure(self.bench(scene, backend, *options), "frame_ms")

    def viewer(self, scene: Scene, *options: Word) -> Record:
        return self._timing("viewer_frames", scene, "bench", options)

    def peer_ms(self, scene: Scene, peer: str, *options: Word) -> float:
        return figure(self._timing("peer", scene, peer, options), "frame_ms")
