"""Ordinary scenes of any size n, whose cost should grow about as n does."""

import json
import math
import random
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

Point = tuple[float, float, float]
Triangle = tuple[Point, Point, Point]


def _on_circle(step: int, steps: int, z: float, radius: float = 1) -> Point:
    angle = math.tau * (step % steps) / steps
    return radius * math.cos(angle), radius * math.sin(angle), z


def _scattered(count: int) -> Iterator[list[float]]:
    """Points in the unit cube."""
    chance = random.Random(1)
    for _ in range(count):
        yield [round(chance.random(), 5) for _ in range(3)]


def _write_stl(stem: Path, triangles: Iterable[Triangle]) -> Path:
    path = stem.with_suffix(".stl")
    with path.open("wb") as file:
        file.write(bytes(84))
        count = 0
        for a, b, c in triangles:
            file.write(struct.pack("<12x9f2x", *a, *b, *c))
            count += 1
        file.seek(80)
        file.write(struct.pack("<I", count))
    return path


def _write_face(stem: Path, corners: Iterable[Point]) -> Path:
    path = stem.with_suffix(".obj")
    with path.open("w") as file:
        count = 0
        for x, y, z in corners:
            print("v", x, y, z, file=file)
            count += 1
        print("f", *range(1, count + 1), file=file)
    return path


def _write_scene(stem: Path, objects: Iterable[object]) -> Path:
    path = stem.with_suffix(".json")
    with path.open("w") as file:
        file.write('{"version": 1, "objects": [')
        for number, item in enumerate(objects):
            file.write((",\n" if number else "") + json.dumps(item))
        file.write("]}\n")
    return path


def cylinder(stem: Path, n: int) -> Path:
    """n triangles: slivers along its side, and a fan at each end"""
    steps, height = n // 4, 5

    def triangles() -> Iterator[Triangle]:
        for i in range(steps):
            low, next_low = _on_circle(i, steps, 0), _on_circle(i + 1, steps, 0)
            high, next_high = _on_circle(i, steps, height), _on_circle(i + 1, steps, height)
            yield low, next_low, next_high
            yield low, next_high, high
            if 0 < i < steps - 1:
                yield (1, 0, 0), next_low, low
                yield (1, 0, height), high, next_high

    return _write_stl(stem, triangles())


def cone(stem: Path, n: int) -> Path:
    """n triangles, in two fans"""
    steps = n // 2

    def triangles() -> Iterator[Triangle]:
        for i in range(steps):
            here, there = _on_circle(i, steps, 0), _on_circle(i + 1, steps, 0)
            yield here, there, (0, 0, 2)
            yield there, here, (0, 0, 0)

    return _write_stl(stem, triangles())


def disc(stem: Path, n: int) -> Path:
    """one convex face of n corners"""
    return _write_face(stem, (_on_circle(i, n, 0) for i in range(n)))


def coast(stem: Path, n: int) -> Path:
    """one face of n corners, with bays within bays"""

    def radius(angle: float) -> float:
        waves = (round(2.8**octave) for octave in range(1, 9))
        return 1 + sum(0.3 * math.cos(k * angle + k) / math.pow(k, 0.7) for k in waves)

    return _write_face(stem, (_on_circle(i, n, 0, radius(math.tau * i / n)) for i in range(n)))


def glass(stem: Path, n: int) -> Path:
    """n translucent spheres that overlap"""
    radius = 0.5 / math.pow(n, 1 / 3)
    return _write_scene(
        stem, ({"sphere": at, "radius": radius, "alpha": 0.4} for at in _scattered(n))
    )


def boxes(stem: Path, n: int) -> Path:
    """n small boxes, each an object"""
    side = 0.3 / math.pow(n, 1 / 3)
    return _write_scene(stem, ({"box": [at, [x + side for x in at]]} for at in _scattered(n)))


def labels(stem: Path, n: int) -> Path:
    """n labels round a sphere"""
    texts = ({"label": f"site {i}", "at": at} for i, at in enumerate(_scattered(n)))
    return _write_scene(stem, [*texts, {"sphere": [0.5, 0.5, 0.5], "radius": 0.3}])


def billboards(stem: Path, n: int) -> Path:
    """n billboards, which each spell out the same pattern"""
    flag = {"pattern": ["prr", "prr", "p  "], "colors": {"p": "#555555", "r": "#d55e00"}}
    return _write_scene(
        stem, ({"billboard": at, "size": [0.04, 0.04], "texture": flag} for at in _scattered(n))
    )


def forest(stem: Path, n: int) -> Path:
    """one model with a texture of 2048 pixels a side, placed n times"""
    side = 2048
    with stem.with_name("leaves.ppm").open("wb") as image:
        image.write(f"P6 {side} {side} 255\n".encode())
        for row in range(side):
            image.write(bytes([40, 100 + row % 64, 50]) * side)
    stem.with_name("tree.mtl").write_text("newmtl leaves\nmap_Kd leaves.ppm\n")
    stem.with_name("tree.obj").write_text(
        "mtllib tree.mtl\nusemtl leaves\n"
        "v -0.5 0 0\nv 0.5 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3\n"
    )
    return _write_scene(
        stem, ({"model": "tree.obj", "translate": [20 * x, 0, 20 * z]} for x, _, z in _scattered(n))
    )
