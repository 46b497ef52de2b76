#include "render/compute/gpu_solver_factory.h"
#include "render/compute/particle_buffers.h"
#include "render/compute/view_pool.h"

namespace tumble::render {
namespace {

constexpr std::size_t kGroupSize = 256;        // threads, as in common.glsl
constexpr std::size_t kMeasuredPerThread = 64; // particles

enum Kernel { Count, ScanBlocks, ScanOffsets, Scatter, Sort, Neighbours, Pressure, Move, Measure, KernelCount };

constexpr std::array<const char*, KernelCount> kKernelNames{
    "count", "scan_blocks", "scan_offsets", "scatter", "sort", "neighbours", "pressure", "move", "measure"};

template <class T>
std::vector<T> itemsOf(const BufferReadback& readback)
{
    std::vector<T> items(readback.data.size() / sizeof(T));
    std::memcpy(static_cast<void*>(items.data()), readback.data.constData(), items.size() * sizeof(T));
    return items;
}

class GpuSolver final : public fluid::ParticleSolver {
public:
    explicit GpuSolver(std::unique_ptr<Device> device)
        : device_(std::move(device)), buffers_(*device_), views_(*device_)
    {
        for (int kernel = 0; kernel < KernelCount; ++kernel) {
            kernels_[kernel] =
                device_->computePipeline(std::string("fluid/") + kKernelNames[kernel] + ".comp", buffers_.bindings());
        }
    }

    Status status() const { return device_->status(); }

    Status step(float dt, std::span<const fluid::Solid> solids) override
    {
        if (count() == 0 || !(dt > 0.0f)) {
            return status();
        }
        fluid::StepPlan plan(settings(), count(), extent_, dt, solids, forceFields());
        return submit(
            plan.substeps,
            [&](QRhiResourceUpdateBatch& uploads) {
                buffers_.writeSolids(plan.solids, solids, uploads);
                buffers_.writeForceFields(forceFields(), uploads);
            },
            [&](QRhiCommandBuffer& commands) { record(commands, plan.substeps); });
    }

    /// A failed device gives no particles; the next step reports why.
    fluid::ParticleState read() override
    {
        if (count() == 0) {
            return {};
        }
        BufferReadback particles;
        BufferReadback owners;
        const Status done = device_->submit([&](QRhiCommandBuffer& commands) {
            QRhiResourceUpdateBatch* batch = device_->rhi().nextResourceUpdateBatch();
            batch->readBackBuffer(&buffers_.particles(), 0, static_cast<int>(count() * sizeof(Particle)), &particles);
            batch->readBackBuffer(&buffers_.owners(), 0, static_cast<int>(count() * sizeof(fluid::Owner)), &owners);
            commands.resourceUpdate(batch);
        });
        return done ? fluid::ParticleState{itemsOf<Particle>(particles), itemsOf<fluid::Owner>(owners)}
                    : fluid::ParticleState{};
    }

    ParticleViewPtr view() override
    {
        if (!view_ && count() > 0 && ViewPool::worksOn(*device_)) {
            view_ = views_.publish(buffers_.particles(), count(), extent_.bounds);
        }
        if (!view_) {
            std::vector<Particle> particles = read().particles;
            const std::size_t total = particles.size();
            view_ = std::make_shared<const ParticleView>(ParticleView{total, extent_.bounds, std::move(particles)});
        }
        return view_;
    }

    bool onGpu() const override { return true; }
    std::string deviceName() const override { return device_->name(); }

private:
    Status write(fluid::ParticleState state) override
    {
        if (Status fits = buffers_.checkRoomFor(state.particles.size()); !fits) {
            return fits;
        }
        fluid::Substep idle{};
        idle.constants.particleCount = static_cast<std::uint32_t>(state.particles.size());
        return submit(
            std::span(&idle, 1), [&](QRhiResourceUpdateBatch& uploads) { buffers_.write(state, uploads); },
            [](QRhiCommandBuffer&) {});
    }

    /// One frame: the uploads, the work, and then the extent, which is all that a step reads back.
    template <class Upload, class Work>
    Status submit(std::span<const fluid::Substep> substeps, const Upload& upload, const Work& work)
    {
        view_.reset();
        BufferReadback measured;
        Status done = device_->submit([&](QRhiCommandBuffer& commands) {
            QRhiResourceUpdateBatch* uploads = device_->rhi().nextResourceUpdateBatch();
            upload(*uploads);
            buffers_.writeConstants(substeps, *uploads);
            if (!status()) {
                uploads->release();
                return;
            }
            commands.beginComputePass(uploads);
            work(commands);
            dispatch(commands, Measure, 0, substeps[0].constants.particleCount / kMeasuredPerThread + 1);
            QRhiResourceUpdateBatch* results = device_->rhi().nextResourceUpdateBatch();
            results->readBackBuffer(&buffers_.extent(), 0, static_cast<int>(buffers_.extent().size()), &measured);
            commands.endComputePass(results);
        });
        if (done) {
            extent_ = ParticleBuffers::decodeExtent(measured.data);
        }
        return done;
    }

    void record(QRhiCommandBuffer& commands, std::span<const fluid::Substep> substeps)
    {
        const std::size_t scanThreads =
            fluid::cellTableSize(count()) / ParticleBuffers::kCellsPerScanBlock * kGroupSize;
        for (std::size_t i = 0; i < substeps.size(); ++i) {
            if (substeps[i].regroups) {
                dispatch(commands, Count, i, count());
                dispatch(commands, ScanBlocks, i, scanThreads);
                dispatch(commands, ScanOffsets, i, scanThreads);
                dispatch(commands, Scatter, i, count());
                dispatch(commands, Sort, i, count());
                dispatch(commands, Neighbours, i, count());
            }
            dispatch(commands, Pressure, i, count());
            dispatch(commands, Move, i, count());
        }
    }

    void dispatch(QRhiCommandBuffer& commands, Kernel kernel, std::size_t substep, std::size_t threads)
    {
        commands.setComputePipeline(kernels_[kernel].get());
        buffers_.bind(commands, substep);
        commands.dispatch(static_cast<int>((threads + kGroupSize - 1) / kGroupSize), 1, 1);
    }

    std::unique_ptr<Device> device_;
    ParticleBuffers buffers_;
    ViewPool views_;
    std::array<std::unique_ptr<QRhiComputePipeline>, KernelCount> kernels_;
    fluid::Extent extent_;
    ParticleViewPtr view_; // of the present state, once someone has asked
};

Result<std::unique_ptr<Device>> openForCompute(const Platform& platform)
{
    Result<std::unique_ptr<Device>> device = Device::open(platform);
    if (device && !((*device)->rhi().isFeatureSupported(QRhi::Compute) &&
                    (*device)->rhi().isFeatureSupported(QRhi::ThreeDimensionalTextures))) {
        return Error{(*device)->name() + " has no compute shaders"};
    }
    return device;
}

} // namespace

Result<fluid::SolverFactory> gpuSolverFactory(ComputeApi api)
{
    const Result<Platform> platform = api == ComputeApi::Vulkan ? Platform::forVulkan() : Platform::forOpenGL(4, 3);
    if (!platform) {
        return platform.error();
    }
    if (const auto probe = openForCompute(*platform); !probe) {
        return probe.error();
    }
    return fluid::SolverFactory([shared = *platform]() -> Result<std::unique_ptr<fluid::ParticleSolver>> {
        Result<std::unique_ptr<Device>> device = openForCompute(shared);
        if (!device) {
            return device.error();
        }
        auto solver = std::make_unique<GpuSolver>(std::move(*device));
        if (const Status made = solver->status(); !made) {
            return made.error();
        }
        return std::unique_ptr<fluid::ParticleSolver>(std::move(solver));
    });
}

} // namespace tumble::render
