#include "render/compute/particle_buffers.h"

#include <bit>

namespace tumble::render {
namespace {

using ExtentWords = std::array<std::int32_t, 8>;

std::size_t neighbourBytes(std::size_t count)
{
    constexpr std::size_t kListStride = 32;
    return (count + kListStride - 1) / kListStride * kListStride * (fluid::stages::kMaxNeighbours + 1) *
           sizeof(std::uint32_t);
}

template <class Range>
std::span<const std::byte> bytesOf(const Range& items)
{
    return std::as_bytes(std::span(items));
}

} // namespace

ParticleBuffers::ParticleBuffers(Device& device)
    : device_(device), atlas_(device), constantsStride_(device.rhi().ubufAligned(sizeof(fluid::stages::Constants)))
{
    for (int slot = Constants; slot < SlotCount; ++slot) {
        if (slot != Fields) {
            resize(static_cast<Slot>(slot), slot == Constants ? constantsStride_ : sizeof(ExtentWords));
        }
    }
}

Status ParticleBuffers::checkRoomFor(std::size_t count) const
{
    if (const std::size_t limit = device_.largestStorageBuffer(); neighbourBytes(count) > limit) {
        const std::size_t thousands = limit / (neighbourBytes(1024) / 1024) / 1000;
        return Error{device_.name() + " has a limit of " + std::to_string(thousands * 1000) + " particles"};
    }
    return Done{};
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

void ParticleBuffers::upload(Slot slot, std::span<const std::byte> bytes, QRhiResourceUpdateBatch& uploads)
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
        uploads.uploadStaticBuffer(storage_[slot].get(), 0, static_cast<int>(bytes.size()), bytes.data());
    }
}

void ParticleBuffers::write(const fluid::ParticleState& state, QRhiResourceUpdateBatch& uploads)
{
    constexpr std::size_t kWord = sizeof(std::uint32_t);
    const std::size_t count = state.particles.size();
    const std::size_t cells = fluid::cellTableSize(count);
    const std::vector<std::uint32_t> zeros(cells + cells / kCellsPerScanBlock, 0);
    resize(Particles, count * sizeof(Particle));
    resize(Owners, count * kWord);
    resize(Counts, zeros.size() * kWord);
    resize(Starts, (cells + 1) * kWord);
    resize(Scratch, 2 * count * kWord);
    resize(Neighbours, neighbourBytes(count));
    for (const Slot slot : {Predicted, Pressed, WallPushes, NearSolids}) {
        resize(slot, count * sizeof(Vec4));
    }
    upload(Particles, bytesOf(state.particles), uploads);
    upload(Owners, bytesOf(state.owners), uploads);
    upload(Counts, bytesOf(zeros), uploads);
}

void ParticleBuffers::writeSolids(fluid::SolidSet& set, std::span<const fluid::Solid> all,
                                  QRhiResourceUpdateBatch& uploads)
{
    if (atlas_.place(set, all, uploads)) {
        bindings_.reset();
    }
    upload(Solids, bytesOf(set.solids), uploads);
    upload(SolidGrid, bytesOf(set.grid), uploads);
}

void ParticleBuffers::writeForceFields(std::span<const ForceField> fields, QRhiResourceUpdateBatch& uploads)
{
    upload(ForceFields, bytesOf(fields), uploads);
}

void ParticleBuffers::writeConstants(std::span<const fluid::Substep> substeps, QRhiResourceUpdateBatch& uploads)
{
    std::vector<std::byte> bytes(substeps.size() * constantsStride_);
    for (std::size_t i = 0; i < substeps.size(); ++i) {
        std::memcpy(&bytes[i * constantsStride_], &substeps[i].constants, sizeof(fluid::stages::Constants));
    }
    upload(Constants, bytes, uploads);

    ExtentWords least;
    least.fill(std::numeric_limits<std::int32_t>::min());
    upload(Extent, bytesOf(least), uploads);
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

fluid::Extent ParticleBuffers::decodeExtent(const QByteArray& bytes)
{
    ExtentWords words{};
    std::memcpy(words.data(), bytes.constData(), std::min<std::size_t>(sizeof words, bytes.size()));
    const auto at = [&words](int i) { return std::bit_cast<float>(words[i] < 0 ? words[i] ^ 0x7FFFFFFF : words[i]); };
    return {{-Vec3(at(0), at(1), at(2)), Vec3(at(3), at(4), at(5))}, std::sqrt(at(6))};
}

} // namespace tumble::render
