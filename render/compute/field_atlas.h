#pragma once

#include "physics/fluid/step_plan.h"
#include "render/rhi/device.h"

#include <map>

namespace tumble::render {

/// Every distance field in one R32F 3D texture, so that one pass can collide with any number of them.
class FieldAtlas {
public:
    FieldAtlas(Device& device, bool filters);

    /// Makes sure that the set's fields are in the texture, and tells its solids where. When one is new, the texture is
    /// replaced by one that holds the fields of `all`: bodies that reach the fluid later then cost no upload.
    /// Returns whether it was replaced.
    bool place(fluid::SolidSet& set, std::span<const fluid::Solid> all, QRhiResourceUpdateBatch& uploads);

    QRhiTexture& texture() const { return *texture_; }
    QRhiSampler& sampler() const { return *sampler_; }

private:
    using FieldPtr = std::shared_ptr<const DistanceField>;

    void rebuild(std::span<const fluid::Solid> all, QRhiResourceUpdateBatch& uploads);
    void makeTexture(glm::ivec3 size);

    Device& device_;
    std::unique_ptr<QRhiSampler> sampler_;
    std::unique_ptr<QRhiTexture> texture_;
    std::map<FieldPtr, glm::ivec3> origins_;
};

} // namespace tumble::render
