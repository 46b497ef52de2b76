#pragma once

#include "core/engine/outline.h"
#include "core/scene/object.h"

namespace tumble::engine {

/// The lines that stand for a field, an emitter, a drain or a meter, in its object's frame.
struct Sign {
    Outline symbol; // arrows that say what it does
    Outline region; // empty if it has no bounds
    float size;     // about half of the symbol's width, m
};

inline bool hasSign(const scene::Object& object)
{
    return object.field || object.isPlumbing();
}

Sign signOf(const scene::Object& object);

} // namespace tumble::engine
