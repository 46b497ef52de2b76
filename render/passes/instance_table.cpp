#include "render/passes/instance_table.h"

#include <bit>
#include <cstring>

namespace tumble::render {
namespace {

int byteOf(float share)
{
    return static_cast<int>(std::max(0.5f, std::min(255.5f, 255.0f * share + 0.5f)));
}

/// A float holds 24 bits exactly.
float threeBytes(Vec3 shares)
{
    return static_cast<float>(byteOf(shares.x) | byteOf(shares.y) << 8 | byteOf(shares.z) << 16);
}

InstanceData pack(const Instance& instance)
{
    const Mat4& m = instance.transform;
    const Finish& finish = instance.finish;
    const bool showsSpin = instance.mesh->showsSpin && !instance.texture && !instance.isStatic;
    const int flags = (showsSpin ? 1 : 0) | (instance.mesh->bevelled ? 2 : 0);
    InstanceData data{
        {Vec4(m[0].x, m[1].x, m[2].x, m[3].x), Vec4(m[0].y, m[1].y, m[2].y, m[3].y),
         Vec4(m[0].z, m[1].z, m[2].z, m[3].z)},
        {threeBytes(instance.color), threeBytes({finish.metalness, finish.roughness, finish.opacity}), 0.0f, flags}};
    if (finish.glow != Vec3(0.0f)) {
        data.look.z = threeBytes(glm::pow(finish.glow / 128.0f, Vec3(1.0f / 3.0f)));
    }
    if (const SurfaceMaps* maps = finish.maps.get()) {
        data.look.w += (maps->blends ? 4.0f : 0.0f) +
                       threeBytes({0.0f, maps->cutoff, maps->normal ? 0.25f * maps->normalScale : 0.0f});
    }
    return data;
}

/// Through the farthest corner of the mesh's box, or a little outside it under shear.
Sphere sphereAround(const Instance& instance)
{
    const Mat4& m = instance.transform;
    const Vec3 half = 0.5f * instance.mesh->bounds.size();
    const Vec3 x = Vec3(m[0]) * half.x;
    const Vec3 y = Vec3(m[1]) * half.y;
    const Vec3 z = Vec3(m[2]) * half.z;
    const float shear = std::abs(glm::dot(x, y)) + std::abs(glm::dot(y, z)) + std::abs(glm::dot(z, x));
    const Sphere sphere{Mat3(m) * instance.mesh->bounds.center() + Vec3(m[3]),
                        std::sqrt(lengthSquared(x) + lengthSquared(y) + lengthSquared(z) + 2.0f * shear)};
    return std::isfinite(sphere.radius + lengthSquared(sphere.center)) ? sphere : Sphere{};
}

} // namespace

glm::u8vec4 packColor(Vec4 color)
{
    return {byteOf(color.r), byteOf(color.g), byteOf(color.b), byteOf(color.a)};
}

void InstanceTable::update(const RenderFrame& frame)
{
    const int count = static_cast<int>(frame.instances.size());
    const int known = static_cast<int>(data_.size());
    data_.resize(count);
    spheres_.resize(count + 1);
    stale_.assign((count + kRowLength - 1) / kRowLength, {kRowLength, -1});
    moved_ = 0;
    for (int i = 0; i < count; ++i) {
        const Instance& instance = frame.instances[i];
        const bool drawable = instance.mesh && !instance.mesh->indices.empty();
        spheres_[i] = drawable ? sphereAround(instance) : Sphere{};
        const InstanceData data = spheres_[i].radius >= 0.0f ? pack(instance) : InstanceData{};
        if (i >= known || data.rows != data_[i].rows || data.look != data_[i].look) {
            data_[i] = data;
            glm::ivec2& stale = stale_[i / kRowLength];
            stale = {std::min(stale.x, i % kRowLength), i % kRowLength};
            ++moved_;
        }
    }
    const Aabb box = frame.particles ? frame.particles->bounds.expanded(2.0f * frame.particleRadius) : Aabb{};
    spheres_.back() = isFinite(box.size()) ? Sphere{box.center(), 0.5f * glm::length(box.size())} : Sphere{};
}

Sampled InstanceTable::upload(Canvas& canvas)
{
    constexpr int kTexels = sizeof(InstanceData) / sizeof(Vec4);
    const int rows = static_cast<int>(std::bit_ceil(stale_.size()));
    const bool fresh = !texture_ || texture_->pixelSize().height() < rows || texture_->pixelSize().height() > 4 * rows;
    if (fresh) {
        texture_ = canvas.storage().texture(QRhiTexture::RGBA32F, {kTexels * kRowLength, rows});
    }
    std::vector<QRhiTextureUploadEntry> entries;
    for (int row = 0; row < static_cast<int>(stale_.size()); ++row) {
        const int length = std::min(kRowLength, static_cast<int>(data_.size()) - row * kRowLength);
        const int first = fresh ? 0 : stale_[row].x;
        if (const int count = fresh ? length : stale_[row].y + 1 - first; count > 0) {
            // The frame is submitted before the data next changes.
            QRhiTextureSubresourceUploadDescription span(
                QByteArray::fromRawData(reinterpret_cast<const char*>(&data_[row * kRowLength + first]),
                                        count * qsizetype{sizeof(InstanceData)}));
            span.setDestinationTopLeft({kTexels * first, row});
            span.setSourceSize({kTexels * count, 1});
            entries.emplace_back(0, 0, span);
        }
    }
    if (!entries.empty()) {
        canvas.upload(*texture_, entries);
    }
    return {texture_.get()};
}

} // namespace tumble::render
