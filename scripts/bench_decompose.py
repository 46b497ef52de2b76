"""The decomposition benchmark: models decomposed by CoACD, and then by Tumble with as many hulls as CoACD made."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path


def run(*command: object) -> dict[str, float]:
    """The program's report, with its peak memory."""
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
        report = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"error: {' '.join(map(str, command))} failed")
    return {**json.loads(report or "{}"), "megabytes": usage.ru_maxrss / 1024}


def measure(programs: Path, models: list[Path], folder: Path, with_peer: bool, repeats: int) -> None:
    ours, mesh, hulls = programs / "bench_decompose", folder / "mesh.txt", folder / "hulls.txt"

    def scored(*command: object) -> dict[str, float]:
        report = run(*command)
        return {**run(ours, "score", mesh, hulls), **report}

    def one_round() -> dict[str, dict[str, float]]:
        peer = {"CoACD": scored(programs / "peer_coacd", mesh, hulls)} if with_peer else {}
        return {"Tumble": scored(ours, "tumble", mesh, hulls, peer["CoACD"]["hulls"] if peer else 32), **peer}

    print("| model | by | CPU seconds | ÷ Tumble's | peak MB | hulls | corners | volume added | volume missed |")
    print("|---|---" + "|--:" * 7 + "|")
    for model in models:
        run(ours, "mesh", model, mesh)
        rounds = [one_round() for _ in range(repeats)]
        for engine, last in rounds[-1].items():
            seconds = statistics.median(one[engine]["seconds"] for one in rounds)
            ratio = statistics.median(one[engine]["seconds"] / one["Tumble"]["seconds"] for one in rounds)
            cells = [model.name, engine, f"{seconds:.2f}", f"{ratio:.0f}", f"{last['megabytes']:.0f}", last["hulls"]]
            cells += [f"{last['corners']:,}", f"{last['added']:.1%}", f"{last['missed']:.2%}"]
            print("| " + " | ".join(map(str, cells)) + " |", flush=True)
