"""The benchmark scenes, as ordinary scene files, and the quality figure of each."""

import itertools
import math
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Vector = Sequence[float]
DENSITY = 1000


@dataclass(frozen=True)
class Benchmark:
    objects: list[Json]
    steps: int
    quality: Callable[[Json], tuple[str, bool]]  # from the last report: the figure, and whether it is good enough
    soft: bool = False  # the report gets the cloth's `points`, and the peer as many iterations as its quality needs


def fixed_box(name: str, position: Vector, size: Vector) -> Json:
    return {"id": name, "position": position, "shape": {"type": "box", "size": size}}


def volume(shape: Json) -> float:
    if shape["type"] == "box":
        return float(math.prod(shape["size"]))
    if shape["type"] == "hull":
        return 0.02  # about that of the rocks; every engine gets the same mass
    return float(math.pi * shape["radius"] ** 2 * (4 / 3 * shape["radius"] + shape.get("length", 0)))


def body(name: str, position: Vector, shape: Json, rotation: Vector = (0, 0, 0, 1)) -> Json:
    mass = DENSITY * volume(shape)
    return {"id": name, "position": position, "rotation": rotation, "shape": shape, "body": {"mass": mass}}


def random_rotation(rng: random.Random) -> Vector:
    parts = [rng.gauss(0, 1) for _ in range(4)]
    return [part / math.hypot(*parts) for part in parts]


def pyramid(base: int = 50) -> Benchmark:
    cube = {"type": "box", "size": [1, 1, 1]}
    objects = [fixed_box("floor", [0, -1, 0], [400, 2, 400])]
    for row in range(base):
        objects += [body(f"c{row}_{i}", [i - (base - row) / 2, row + 0.5, 0], cube) for i in range(base - row)]

    def quality(report: Json) -> tuple[str, bool]:
        sunk = base - 0.5 - report["objects"][objects[-1]["id"]]["position"][1]
        return ("collapses", False) if sunk > 1 else (f"top sinks {1000 * sunk:.0f} mm", sunk < 0.05)

    return Benchmark(objects, 600, quality)


def bin_of(shapes: list[Json], across: int = 20, layers: int = 25) -> Benchmark:
    rng, half = random.Random(1), 0.8 * across
    objects = [fixed_box("floor", [0, -1, 0], [2 * half + 4, 2, 2 * half + 4])]
    for side in (-1, 1):
        objects.append(fixed_box(f"wall_x{side}", [side * (half + 1), 25, 0], [2, 50, 2 * half + 4]))
        objects.append(fixed_box(f"wall_z{side}", [0, 25, side * (half + 1)], [2 * half + 4, 50, 2]))
    for i in range(across * across * layers):
        x, z = (1.3 * (n - (across - 1) / 2) + rng.uniform(-0.05, 0.05) for n in (i % across, i // across % across))
        objects.append(body(f"b{i}", [x, 1 + 1.3 * (i // across**2), z], rng.choice(shapes)))

    def quality(report: Json) -> tuple[str, bool]:
        ends = [report["objects"][item["id"]]["position"] for item in objects if "body" in item]
        escaped = sum(y < 0 or max(abs(x), abs(z)) > half for x, y, z in ends)
        depth = report["world"]["maxPenetration"]
        return f"{escaped} escape, {1000 * depth:.0f} mm deep", escaped == 0 and depth < 0.02

    return Benchmark(objects, 400, quality)


SPHERE = {"type": "sphere", "radius": 0.5}


def spheres(across: int = 20, layers: int = 25) -> Benchmark:
    return bin_of([SPHERE], across, layers)


def pile() -> Benchmark:
    return bin_of([SPHERE, {"type": "box", "size": [1, 1, 1]}, {"type": "capsule", "radius": 0.3, "length": 0.5}])


def end_of_link(link: Json, side: int) -> Vector:
    x, y, z, w = link["rotation"]
    axis = (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x))
    return [p + 0.25 * side * a for p, a in zip(link["position"], axis, strict=True)]


def chains(count: int = 100, links: int = 50) -> Benchmark:
    shape = {"type": "capsule", "radius": 0.1, "length": 0.3}
    level = [0, 0, -math.sqrt(0.5), math.sqrt(0.5)]
    places = [(chain, i) for chain in range(count) for i in range(links)]
    objects = [body(f"l{c}_{i}", [0.25 + 0.5 * i, 0, c], shape, level) for c, i in places]
    for c, i in places:
        joint = {"type": "ball", "a": f"l{c}_{i}"} | ({"b": f"l{c}_{i - 1}"} if i else {})
        objects.append({"id": f"j{c}_{i}", "position": [0.5 * i, 0, c], "joint": joint})

    def quality(report: Json) -> tuple[str, bool]:
        found = report["objects"]
        widest = max(
            math.dist(end_of_link(found[f"l{c}_{i}"], -1), end_of_link(found[f"l{c}_{i - 1}"], 1) if i else (0, 0, c))
            for c, i in places
        )
        return f"gaps of {1000 * widest:.2f} mm", widest < 0.01

    return Benchmark(objects, 300, quality)


def terrain(model: Path, folder: Path, count: int = 2000) -> Benchmark:
    """`model` is an OBJ height field with +Y up."""
    shutil.copyfile(model, folder / "terrain.obj")
    lines = [line.split() for line in model.read_text().splitlines()]
    vertices = [[float(word) for word in words[1:4]] for words in lines if words[:1] == ["v"]]
    low, high = ([pick(v[axis] for v in vertices) for axis in range(3)] for pick in (min, max))
    lowest: dict[tuple[int, int], float] = {}
    highest: dict[tuple[int, int], float] = {}
    for x, y, z in vertices:
        cell = (math.floor(x), math.floor(z))
        lowest[cell], highest[cell] = min(y, lowest.get(cell, y)), max(y, highest.get(cell, y))

    # Walls keep the bodies on the mesh, so that one found below it has gone through.
    middle, size = [(a + b) / 2 for a, b in zip(low, high, strict=True)], math.dist(low, high)
    objects = [{"id": "ground", "position": [0, 0, 0], "shape": {"type": "mesh", "file": "terrain.obj"}}]
    for i, (x, z) in enumerate([(low[0], middle[2]), (high[0], middle[2]), (middle[0], low[2]), (middle[0], high[2])]):
        objects.append(fixed_box(f"wall{i}", [x, middle[1], z], [1, size, size] if i < 2 else [size, size, 1]))
    rng, side = random.Random(1), math.ceil(math.sqrt(count))
    corners = [[0.22 * part / math.hypot(*v) for part in v] for v in (random_rotation(rng)[:3] for _ in range(16))]
    shapes: list[Json] = [{"type": "box", "size": [0.4, 0.3, 0.35]}, {"type": "hull", "points": corners}]
    for i in range(count):
        x = middle[0] + 0.85 * (high[0] - low[0]) * (i % side / side - 0.5)
        z = middle[2] + 0.85 * (high[2] - low[2]) * (i // side / side - 0.5)
        ground = max(
            highest.get((math.floor(x) + u, math.floor(z) + v), low[1]) for u in (-1, 0, 1) for v in (-1, 0, 1)
        )
        objects.append(body(f"b{i}", [x, ground + 1, z], shapes[i % 2], random_rotation(rng)))

    def quality(report: Json) -> tuple[str, bool]:
        ends = [report["objects"][item["id"]]["position"] for item in objects if "body" in item]
        fallen = sum(y < lowest.get((math.floor(x), math.floor(z)), low[1]) - 0.5 for x, y, z in ends)
        return f"{fallen} fall through", fallen == 0

    return Benchmark(objects, 600, quality)


def cloth(side: int = 100, width: float = 2) -> Benchmark:
    sheet = {"size": [width, width], "resolution": [side, side], "mass": 1, "selfCollision": False}
    objects: list[Json] = [
        {"id": "ball", "position": [0, 1, 0], "shape": SPHERE},
        {"id": "cloth", "position": [0, 1.6, 0], "cloth": sheet},
    ]

    def quality(report: Json) -> tuple[str, bool]:
        points = report["points"]
        if not any(y is not None and 1.4 < y < 1.6 for _, y, _ in points):
            return "slides off or explodes", False
        threads = [points[i * side : (i + 1) * side] for i in range(side)] + [points[i::side] for i in range(side)]
        links = [[math.dist(a, b) for a, b in itertools.pairwise(thread)] for thread in threads]
        stretch = max(sum(thread) for thread in links) / width - 1
        worst = max(max(thread) for thread in links) * (side - 1) / width - 1
        return f"stretches {stretch:.2%}, one link {worst:.2%}", stretch < 0.01

    return Benchmark(objects, 180, quality, soft=True)
