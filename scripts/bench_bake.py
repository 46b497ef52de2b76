"""The bake benchmark: a model baked by Tumble and by OpenVDB in turn, both held against exact distances."""

import json
import statistics
import subprocess
import sys
from pathlib import Path

RESOLUTION = 128
PEER_PACKAGES = ["libopenvdb-dev", "libboost-dev", "libimath-dev"]
TITLES = {"tumble": "Tumble", "openvdb": "OpenVDB", "openvdb-narrow": "OpenVDB, bands of 3 voxels only"}


def measure(program: Path, model: Path, exact: Path, with_peer: bool, threads: list[int], repeats: int) -> None:
    """`exact` is the file in which the exact distances are kept meanwhile."""

    def run(engine: str, *count: int) -> bytes:
        command = [program, engine, model, RESOLUTION, exact, *count]
        done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, check=False)
        if done.returncode != 0:
            sys.exit(f"error: {engine} failed on {model}")
        return done.stdout

    run("exact")
    engines = list(TITLES) if with_peer else ["tumble"]
    print("| threads | baker | voxels | seconds | ÷ Tumble's | peak MB | worst error | mean error | wrong signs |")
    print("|---" * 9 + "|")
    for count in threads:
        rounds = [{each: json.loads(run(each, count)) for each in engines} for _ in range(repeats)]
        for engine in engines:
            seconds = statistics.median(one[engine]["seconds"] for one in rounds)
            ratio = statistics.median(one[engine]["seconds"] / one["tumble"]["seconds"] for one in rounds)
            last = rounds[-1][engine]
            cells = [count, TITLES[engine], f"{last['voxels']:,}", f"{seconds:.2f}", f"{ratio:.2f}"]
            cells += [f"{last['megabytes']:.0f}", f"{last['worst']:.3f}", f"{last['mean']:.4f}", last["wrongSigns"]]
            print("| " + " | ".join(map(str, cells)) + " |", flush=True)
