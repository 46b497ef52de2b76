"""Fails on an #include that goes against an arrow of docs/architecture.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Each room, and the rooms that it may include beside itself and core/base.
ARROWS = {
    "core/base": [],
    "core/scene": [],
    "core/assets": [],
    "physics": [],
    "physics/fluid": [],
    "render/frame": [],
    "render/rhi": [],
    "render/passes": ["render/frame", "render/rhi"],
    "render/compute": ["physics/fluid", "render/rhi"],
    "core/engine": ["core/scene", "core/assets", "physics", "physics/fluid", "render/frame"],
    "core/exchange": ["core/engine", "core/scene", "core/assets", "physics", "render/frame"],
    "editor": ["core/engine", "core/exchange", "core/scene", "core/assets",
               "render/frame", "render/passes", "render/compute"],
    "app": ["editor", "core/engine", "core/exchange", "core/scene", "core/assets",
            "render/frame", "render/passes", "render/compute"],
}
WITH_QT = {"render/rhi", "render/passes", "render/compute", "editor", "app"}
PLATFORM = "core/base/platform.cpp"
SYSTEM_HEADER = r"^\s*#\s*include\s*<(sys/|linux/|(unistd|fcntl|poll|spawn|dlfcn|pthread|sched|malloc)\.h)"
PUBLIC_PHYSICS = {"world.h", "world_settings.h", "body_def.h", "reports.h", "joint_def.h", "geometry.h", "ballast.h",
                  "coupling.h", "field_pushes.h", "footprint.h", "force_ledger.h", "soft_def.h", "soft_world.h",
                  "stand_ins.h"}


def room_of(path):
    return max((room for room in ARROWS if path.startswith(room + "/")), key=len, default=None)


def faults(path, text):
    room = room_of(path)
    if room is None:
        return [f"{path} is in no room"]
    found = []
    for name in re.findall(r'^\s*#\s*include\s*"([^"]+\.h)"', text, re.MULTILINE):
        target = room_of(name)
        if ".." in name or target not in (room, "core/base", *ARROWS[room]):
            found.append(f"{path} includes {name}, but {room} has no arrow to it")
        elif target == "physics" != room and Path(name).name not in PUBLIC_PHYSICS:
            found.append(f"{path} includes {name}, which is private to physics")
    if room not in WITH_QT and re.search(r"^\s*#\s*include\s*<(Q|private/q|rhi/)", text, re.MULTILINE):
        found.append(f"{path} includes Qt, which {room} must not need")
    if path != PLATFORM and re.search(SYSTEM_HEADER, text, re.MULTILINE):
        found.append(f"{path} includes a header of the operating system, which only {PLATFORM} may")
    return found


def main():
    for path, text in [
        ("physics/a.h", '#include "render/frame/mesh.h"'),
        ("physics/a.h", "#include <QString>"),
        ("app/a.cpp", "#include <unistd.h>"),
        ("render/passes/a.h", '#include "physics/world.h"'),
        ("core/engine/a.h", '#include "physics/body.h"'),
        ("core/scene/a.h", '#include "core/base/../engine/a.h"'),
    ]:
        assert faults(path, text), f"the check misses {text} in {path}"
    files = [f for top in ("app", "core", "editor", "physics", "render") for f in (ROOT / top).rglob("*")]
    sources = [f for f in files if f.suffix in (".h", ".cpp")]
    found = [fault for f in sources for fault in faults(f.relative_to(ROOT).as_posix(), f.read_text())]
    print("\n".join(found) or f"{len(sources)} files follow the arrows")
    return 1 if found or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
