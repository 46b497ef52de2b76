#pragma once

#include "render/passes/view.h"

namespace tumble::render {

/// Joins the meshes of static instances that have one material and lie near each other, so that one call draws them.
/// Each vertex keeps the number of its instance, so an instance may still be moved, recoloured and picked alone.
class StaticBatches {
public:
    struct Merged {
        MeshPtr mesh;
        std::uint32_t first; // an instance that has its material
    };

    /// Merges again only when the static instances are other ones.
    void update(std::span<const Instance> instances, std::span<const Sphere> spheres, bool enabled);

    const std::vector<Merged>& batches() const { return batches_; }
    /// Negative for an instance that is in none.
    int batchOf(std::size_t instance) const { return instance < batchOf_.size() ? batchOf_[instance] : -1; }

private:
    struct Candidate {
        std::uint32_t number;
        const Mesh* mesh;
        std::tuple<const Texture*, const SurfaceMaps*, bool, bool> material;

        bool operator==(const Candidate&) const = default;
    };

    void merge(std::span<Candidate> group, std::span<const Sphere> spheres);

    std::vector<Candidate> candidates_;
    std::vector<MeshPtr> held_; // so that no other mesh gets a candidate's address
    std::vector<Merged> batches_;
    std::vector<int> batchOf_;
};

inline bool isMirrored(const Instance& instance)
{
    return glm::determinant(Mat3(instance.transform)) < 0.0f;
}

} // namespace tumble::render
