#pragma once

#include "render/compute/field_atlas.h"

namespace tumble::render {

/// The buffers that resources/shaders/fluid/common.glsl declares, and their bindings.
class ParticleBuffers {
public:
    static constexpr std::size_t kCellsPerScanBlock = 1024;

    /// With `filters`, the device interpolates the distance fields.
    ParticleBuffers(Device& device, bool filters);

    /// The most particles that the device's buffers can hold.
    std::size_t limit() const;
    std::size_t capacity() const { return capacity_; }
    /// With the drained ones.
    std::size_t stored() const { return stored_; }

    /// Drops every particle.
    void allocate(std::size_t capacity, const fluid::Settings& settings, QRhiResourceUpdateBatch& uploads);
    void append(const fluid::ParticleState& fresh, QRhiResourceUpdateBatch& uploads);
    /// Also tells the plan of the drained particles that its first sort must drop.
    void writePlan(fluid::StepPlan& plan, std::span<const fluid::Solid> all, std::span<const ForceField> fields,
                   QRhiResourceUpdateBatch& uploads);

    QRhiShaderResourceBindings& bindings();
    /// Binds everything, with one substep's constants.
    void bind(QRhiCommandBuffer& commands, std::size_t substep);

    QRhiBuffer& particles() const { return *storage_[Particles]; }
    QRhiBuffer& owners() const { return *storage_[Owners]; }
    QRhiBuffer& bodies() const { return *storage_[Bodies]; }
    QRhiBuffer& pressed() const { return *storage_[Pressed]; }
    QRhiBuffer& tallies() const { return *storage_[Tallies]; }
    QRhiBuffer& extras() const { return *storage_[Extras]; }

    /// A grain's entry in extras().
    using Stress = std::array<Vec4, 2>;

private:
    /// The shaders' binding numbers.
    enum Slot {
        Constants,
        Particles,
        Owners,
        Counts,
        Starts,
        Bodies,
        Predicted,
        Pressed,
        WallPushes,
        Neighbours,
        NearSolids,
        Solids,
        SolidGrid,
        Fields,
        Tallies,
        ForceFields,
        Extras,
        SlotCount
    };

    void resize(Slot slot, std::size_t bytes);
    void upload(Slot slot, std::span<const std::byte> bytes, QRhiResourceUpdateBatch& uploads, std::size_t offset = 0);

    Device& device_;
    bool filters_;
    FieldAtlas atlas_;
    std::size_t capacity_ = 0;
    std::size_t stored_ = 0;
    std::size_t constantsStride_;
    std::array<std::unique_ptr<QRhiBuffer>, SlotCount> storage_;
    std::unique_ptr<QRhiShaderResourceBindings> bindings_; // dropped whenever something that they name is replaced
};

} // namespace tumble::render
