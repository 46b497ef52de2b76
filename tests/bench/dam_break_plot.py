"""Plots the front of a dam break against an experiment. Takes the tumble program, a CSV of T,Z and the picture."""

import csv
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

WIDTH = 0.4
PER_SECOND = math.sqrt(2 * 9.81 / WIDTH)


def front(tumble, spacing):
    """T and Z at each step, from the leading particle."""
    deep = 8 * spacing
    walls = [([-0.5, 0, 0], [1, 9, 9]), ([0, 0, -0.5], [19, 9, 1]), ([0, 0, deep + 0.5], [19, 9, 1])]
    objects = [{"id": f"w{i}", "position": at, "shape": {"size": size}} for i, (at, size) in enumerate(walls)]
    objects.append({"id": "floor", "shape": {"type": "plane"}})
    objects.append(
        {"id": "water", "position": [WIDTH / 2, WIDTH, deep / 2], "fluid": {"size": [WIDTH, 2 * WIDTH, deep]}}
    )
    scene = {"format": "tumble-scene", "version": 1, "world": {"fluid": {"spacing": spacing}}, "objects": objects}
    with tempfile.TemporaryDirectory() as folder:
        file, table = Path(folder, "dam.tumble"), Path(folder, "front.csv")
        file.write_text(json.dumps(scene))
        flags = ["--seconds", "0.5", "--particles", "cpu", "--track", "water.max.x", "--csv", table]
        subprocess.run([tumble, "run", file, *flags], check=True, stdout=subprocess.DEVNULL)
        times, places = np.loadtxt(table, delimiter=",", skiprows=1).T
    return times * PER_SECOND, (places + spacing / 2) / WIDTH


program, reference, picture = sys.argv[1:4]
with open(reference) as rows:
    measured_t, measured_z = np.array([(float(row["T"]), float(row["Z"])) for row in csv.DictReader(rows)]).T
figure = Figure(figsize=(6.4, 4), layout="constrained")
axes = figure.subplots()
for cell in (0.05, 0.025, 0.0125):
    t, z = front(program, cell)
    axes.plot(t, z, label=f"Tumble, {round(WIDTH / cell)} particles across")
    print(f"spacing {cell}: {100 * np.mean(np.interp(measured_t, t, z) / measured_z - 1):+.1f}% on average")
axes.plot(measured_t, measured_z, "ko", markersize=4, label="Martin and Moyce (1952)")
axes.set(xlabel="time × √(2g ÷ a)", ylabel="front ÷ a", title="A column of water, a wide and 2a tall, falls")
axes.grid(alpha=0.3)
axes.legend()
figure.savefig(picture, dpi=110)
