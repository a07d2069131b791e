"""Reads a list of triangles and writes a picture. The z-buffer is yours.

    python3 starter.py 1-triangle.tri mine.ppm
"""
import math
import sys
from typing import NamedTuple

WIDTH = 320
HEIGHT = 240


class Vertex(NamedTuple):
    x: float
    y: float
    z: float
    red: float
    green: float
    blue: float


Triangle = tuple[Vertex, Vertex, Vertex]


class Picture:
    """Black at first. Pixel (0, 0) is at the bottom left."""

    def __init__(self) -> None:
        self.rows = [bytearray(3 * WIDTH) for _ in range(HEIGHT)]

    def set_pixel(self, x: int, y: int,
                  red: float, green: float, blue: float) -> None:
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            self.rows[y][3 * x:3 * x + 3] = bytes(
                min(max(round(level), 0), 255) for level in (red, green, blue))

    def save(self, path: str) -> None:
        """As a PPM file, which has the top row first."""
        with open(path, "wb") as file:
            file.write(f"P6\n{WIDTH} {HEIGHT}\n255\n".encode())
            file.writelines(reversed(self.rows))


def read_triangles(path: str) -> list[Triangle]:
    with open(path, encoding="utf-8-sig") as file:
        vertices = [Vertex(*map(float, line.split()))
                    for line in file if line.strip()]
    return list(zip(vertices[0::3], vertices[1::3], vertices[2::3]))


def draw(triangles: list[Triangle], picture: Picture) -> None:
    """Replace this. So far it only puts a dot on each vertex."""
    for triangle in triangles:
        for vertex in triangle:
            picture.set_pixel(math.floor(vertex.x), math.floor(vertex.y),
                              vertex.red, vertex.green, vertex.blue)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("usage: python3 starter.py SCENE.tri PICTURE.ppm")
    picture = Picture()
    draw(read_triangles(sys.argv[1]), picture)
    picture.save(sys.argv[2])


if __name__ == "__main__":
    main()
