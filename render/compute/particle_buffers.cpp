#include "render/compute/particle_buffers.h"

#include "render/compute/buffer_copies.h"

#include <algorithm>
#include <bit>

namespace tumble::render {
namespace {

constexpr std::size_t kListBytes = std::size_t{3} * fluid::stages::kMaxNeighbours;
constexpr std::size_t kListStride = 32;
constexpr std::size_t kStressBytes = 2 * sizeof(ParticleBuffers::Stress); // with a spare one

template <class Range>
std::span<const std::byte> bytesOf(const Range& items)
{
    return std::as_bytes(std::span(items));
}

} // namespace

ParticleBuffers::ParticleBuffers(Device& device, bool filters)
    : device_(device), filters_(filters), atlas_(device, filters),
      constantsStride_(device.rhi().ubufAligned(sizeof(fluid::stages::Constants)))
{
    for (int slot = Constants; slot < SlotCount; ++slot) {
        if (slot != Fields) {
            resize(static_cast<Slot>(slot), constantsStride_);
        }
    }
}

std::size_t ParticleBuffers::limit() const
{
    return std::min(device_.largestStorageBuffer() / kListBytes / 1024 * 1024, fluid::kParticleLimit);
}

void ParticleBuffers::resize(Slot slot, std::size_t bytes)
{
    if (storage_[slot] && static_cast<std::size_t>(storage_[slot]->size()) == bytes) {
        return;
    }
    bindings_.reset();
    storage_[slot].reset();
    storage_[slot] = slot == Constants ? device_.buffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, bytes)
                                       : device_.buffer(QRhiBuffer::Static, QRhiBuffer::StorageBuffer, bytes);
}

void ParticleBuffers::upload(Slot slot, std::span<const std::byte> bytes, QRhiResourceUpdateBatch& uploads,
                             std::size_t offset)
{
    if (bytes.size() > static_cast<std::size_t>(storage_[slot]->size())) {
        resize(slot, std::bit_ceil(bytes.size()));
    }
    if (bytes.empty() || !device_.status()) {
        return;
    }
    if (slot == Constants) {
        uploads.updateDynamicBuffer(storage_[slot].get(), 0, static_cast<int>(bytes.size()), bytes.data());
    } else {
        render::upload(device_, uploads, *storage_[slot], offset, bytes);
    }
}

void ParticleBuffers::allocate(std::size_t capacity, const fluid::Settings& settings, QRhiResourceUpdateBatch& uploads)
{
    constexpr std::size_t kWord = sizeof(std::uint32_t);
    const std::size_t cells = fluid::cellTableSize(capacity);
    resize(Particles, capacity * sizeof(Particle));
    resize(Owners, capacity * kWord);
    resize(Counts, cells * kWord);
    resize(Starts, (cells + 2 + cells / kCellsPerScanBlock) * kWord);
    resize(Neighbours, (capacity + kListStride - 1) / kListStride * kListStride * kListBytes);
    for (const Slot slot : {Predicted, Pressed, WallPushes, NearSolids}) {
        resize(slot, capacity * sizeof(Vec4));
    }
    resize(Extras,
           capacity * (settings.grainFriction ? kStressBytes : (fluid::needsVectors(settings) ? sizeof(Vec4) : 0)));
    upload(Counts, bytesOf(std::vector<std::uint32_t>(cells, 0)), uploads);
    capacity_ = capacity;
    stored_ = 0;
}

void ParticleBuffers::append(const fluid::ParticleState& fresh, QRhiResourceUpdateBatch& uploads)
{
    upload(Particles, bytesOf(fresh.particles), uploads, stored_ * sizeof(Particle));
    upload(Owners, bytesOf(fresh.owners), uploads, stored_ * sizeof(fluid::Owner));
    upload(Extras, bytesOf(fresh.stresses), uploads, stored_ * sizeof(Stress));
    stored_ += fresh.particles.size();
}

void ParticleBuffers::writePlan(fluid::StepPlan& plan, std::span<const fluid::Solid> all,
                                std::span<const ForceField> fields, QRhiResourceUpdateBatch& uploads)
{
    if (atlas_.place(plan.solids, all, uploads)) {
        bindings_.reset();
    }
    upload(Solids, bytesOf(plan.solids.solids), uploads);
    upload(SolidGrid, bytesOf(plan.solids.grid), uploads);
    upload(Bodies, bytesOf(plan.solids.bodies), uploads);
    upload(Tallies, bytesOf(plan.tallies), uploads);
    upload(ForceFields, bytesOf(fields), uploads);

    fluid::stages::Constants& first = plan.substeps.front().constants;
    if (first.loosening > 0.0f) {
        resize(Extras, capacity_ * kStressBytes);
    }
    first.storedCount = static_cast<std::uint32_t>(stored_);
    std::vector<std::byte> bytes(plan.substeps.size() * constantsStride_);
    for (std::size_t i = 0; i < plan.substeps.size(); ++i) {
        plan.substeps[i].constants.filtersFloats = filters_ ? 1 : 0;
        std::memcpy(&bytes[i * constantsStride_], &plan.substeps[i].constants, sizeof(fluid::stages::Constants));
    }
    upload(Constants, bytes, uploads);
    stored_ = device_.status() ? first.particleCount : stored_;
}

QRhiShaderResourceBindings& ParticleBuffers::bindings()
{
    if (!bindings_) {
        using Binding = QRhiShaderResourceBinding;
        const Binding::StageFlags stage = Binding::ComputeStage;
        std::vector<Binding> list{Binding::uniformBufferWithDynamicOffset(Constants, stage, storage_[Constants].get(),
                                                                          static_cast<int>(constantsStride_))};
        for (int slot = Particles; slot < SlotCount; ++slot) {
            list.push_back(slot == Fields ? Binding::sampledTexture(slot, stage, &atlas_.texture(), &atlas_.sampler())
                                          : Binding::bufferLoadStore(slot, stage, storage_[slot].get()));
        }
        bindings_ = device_.bindings(list);
    }
    return *bindings_;
}

void ParticleBuffers::bind(QRhiCommandBuffer& commands, std::size_t substep)
{
    const QRhiCommandBuffer::DynamicOffset offset(Constants, static_cast<quint32>(substep * constantsStride_));
    commands.setShaderResources(&bindings(), 1, &offset);
}

} // namespace tumble::render
