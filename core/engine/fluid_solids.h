#pragma once

#include "core/engine/scene_binding.h"
#include "core/engine/scene_check.h"
#include "physics/fluid/solid.h"

namespace tumble::engine {

/// Makes the solids that fluid meets, and keeps their fields from one version of a scene to the next.
class FluidSolids {
public:
    struct Context {
        ShapeLibrary& library;
        Jobs& jobs;
        const assets::Progress& baking;
        Warnings& warnings;
        float spacing;
    };

    /// A new set is made between these two. The fields of the last that it does not ask for are let go of.
    void startOver() { earlier_ = std::exchange(baked_, {}); }
    void finish() { earlier_.clear(); }
    /// All but its pose and motion. An error starts with the object's id.
    Result<fluid::Solid> solidOf(const ShapePart& part, const Context& context);

private:
    struct Recipe {
        scene::Shape shape;
        std::optional<scene::Sdf> sdf;
        float spacing = 0.0f;
        Vec3 aspect{1.0f};
        assets::ModelPtr model; // its file may change

        bool operator==(const Recipe&) const = default;
    };

    struct Baked {
        Recipe recipe;
        std::shared_ptr<const DistanceField> field;
    };

    Result<std::shared_ptr<const DistanceField>> fieldOf(const Recipe& recipe, const std::string& id,
                                                         const FieldFrame& frame, const Context& context);

    std::vector<Baked> baked_;
    std::vector<Baked> earlier_;
};

} // namespace tumble::engine
