#include "render/compute/field_atlas.h"

#include <algorithm>

namespace tumble::render {
namespace {

constexpr int kLongestSide = 2048; // of a 3D texture, on every OpenGL 4.3 device and every desktop Vulkan one

/// Places boxes in rows along X, rows in layers along Y, and layers along Z. It wastes least on falling depths.
struct Shelves {
    glm::ivec2 floor;
    glm::ivec3 next{0};
    glm::ivec3 used{0};
    int rowEnd = 0;

    glm::ivec3 add(glm::ivec3 size)
    {
        if (next.x + size.x > floor.x) {
            next = {0, rowEnd, next.z};
        }
        if (next.y + size.y > floor.y) {
            next = {0, 0, used.z};
            rowEnd = 0;
        }
        const glm::ivec3 origin = next;
        next.x += size.x;
        rowEnd = std::max(rowEnd, origin.y + size.y);
        used = glm::max(used, origin + size);
        return origin;
    }
};

} // namespace

FieldAtlas::FieldAtlas(Device& device, bool filters)
    : device_(device),
      sampler_(device.sampler(filters ? QRhiSampler::Linear : QRhiSampler::Nearest, QRhiSampler::ClampToEdge))
{
    makeTexture(glm::ivec3(2));
}

void FieldAtlas::makeTexture(glm::ivec3 size)
{
    texture_.reset();
    if (largestOf(size) > kLongestSide) {
        device_.fail("the distance fields do not fit in one 3D texture; bake them at a lower resolution");
    }
    texture_ = device_.create(
        device_.rhi().newTexture(QRhiTexture::R32F, size.x, size.y, size.z, 1, QRhiTexture::ThreeDimensional),
        "a 3D texture for the distance fields");
}

bool FieldAtlas::place(fluid::SolidSet& set, std::span<const fluid::Solid> all, QRhiResourceUpdateBatch& uploads)
{
    const bool missing =
        std::any_of(set.fields.begin(), set.fields.end(), [this](const FieldPtr& f) { return !origins_.contains(f); });
    if (missing) {
        rebuild(all, uploads);
    }
    for (fluid::stages::PackedSolid& solid : set.solids) {
        if (solid.shape == fluid::stages::kField) {
            solid.atlasOrigin = origins_[set.fields[solid.field]];
        }
    }
    return missing;
}

void FieldAtlas::rebuild(std::span<const fluid::Solid> all, QRhiResourceUpdateBatch& uploads)
{
    origins_.clear();
    std::vector<FieldPtr> fields;
    double voxels = 0.0;
    glm::ivec2 floor(1);
    for (const fluid::Solid& solid : all) {
        if (solid.field && origins_.try_emplace(solid.field).second) {
            fields.push_back(solid.field);
            voxels += static_cast<double>(solid.field->values.size());
            floor = glm::max(floor, glm::ivec2(solid.field->size));
        }
    }
    std::stable_sort(fields.begin(), fields.end(), [](const auto& a, const auto& b) { return a->size.z > b->size.z; });
    Shelves shelves{glm::max(floor, static_cast<int>(std::cbrt(voxels)))};
    for (const FieldPtr& field : fields) {
        origins_[field] = shelves.add(field->size);
    }
    makeTexture(shelves.used);
    if (!device_.status()) {
        return;
    }
    // Whole slices: QRhi takes a 3D texture one slice at a time, and pays for each piece.
    const glm::ivec3 size = shelves.used;
    std::vector<QByteArray> slices(size.z, QByteArray(qsizetype{size.x} * size.y * qsizetype{sizeof(float)}, '\0'));
    for (const auto& [field, origin] : origins_) {
        for (int z = 0; z < field->size.z; ++z) {
            auto* slice = reinterpret_cast<float*>(slices[origin.z + z].data());
            for (int y = 0; y < field->size.y; ++y) {
                std::copy_n(&field->values[field->index(0, y, z)], field->size.x,
                            slice + std::ptrdiff_t{origin.y + y} * size.x + origin.x);
            }
        }
    }
    for (int z = 0; z < size.z; ++z) {
        uploads.uploadTexture(texture_.get(),
                              QRhiTextureUploadEntry(z, 0, QRhiTextureSubresourceUploadDescription(slices[z])));
    }
}

} // namespace tumble::render
