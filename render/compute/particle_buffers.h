#pragma once

#include "render/compute/field_atlas.h"

namespace tumble::render {

/// The buffers that resources/shaders/fluid/common.glsl declares, and their bindings.
class ParticleBuffers {
public:
    static constexpr std::size_t kCellsPerScanBlock = 1024;

    explicit ParticleBuffers(Device& device);

    /// Fails without harm if the device cannot hold this many particles.
    Status checkRoomFor(std::size_t count) const;

    /// Sizes everything for the state and uploads it.
    void write(const fluid::ParticleState& state, QRhiResourceUpdateBatch& uploads);
    void writeForceFields(std::span<const ForceField> fields, QRhiResourceUpdateBatch& uploads);
    void writeSolids(fluid::SolidSet& set, std::span<const fluid::Solid> all, QRhiResourceUpdateBatch& uploads);
    /// Also clears the extent, which the same frame goes on to measure.
    void writeConstants(std::span<const fluid::Substep> substeps, QRhiResourceUpdateBatch& uploads);

    QRhiShaderResourceBindings& bindings();
    /// Binds everything, with one substep's constants.
    void bind(QRhiCommandBuffer& commands, std::size_t substep);

    QRhiBuffer& particles() const { return *storage_[Particles]; }
    QRhiBuffer& owners() const { return *storage_[Owners]; }
    QRhiBuffer& extent() const { return *storage_[Extent]; }

    /// Reads what measure.comp left in extent().
    static fluid::Extent decodeExtent(const QByteArray& bytes);

private:
    /// The shaders' binding numbers.
    enum Slot {
        Constants,
        Particles,
        Owners,
        Counts,
        Starts,
        Scratch,
        Predicted,
        Pressed,
        WallPushes,
        Neighbours,
        NearSolids,
        Solids,
        SolidGrid,
        Fields,
        Extent,
        ForceFields,
        SlotCount
    };

    void resize(Slot slot, std::size_t bytes);
    void upload(Slot slot, std::span<const std::byte> bytes, QRhiResourceUpdateBatch& uploads);

    Device& device_;
    FieldAtlas atlas_;
    std::size_t constantsStride_;
    std::array<std::unique_ptr<QRhiBuffer>, SlotCount> storage_;
    std::unique_ptr<QRhiShaderResourceBindings> bindings_; // dropped whenever something that they name is replaced
};

} // namespace tumble::render
