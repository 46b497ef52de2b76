#include "render/compute/buffer_copies.h"
#include "render/compute/gpu_solver_factory.h"
#include "render/compute/particle_buffers.h"
#include "render/compute/view_pool.h"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

namespace tumble::render {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kGroupSize = 256;        // threads, as in common.glsl
constexpr std::size_t kMeasuredPerThread = 64; // particles

class GpuSolver final : public fluid::ParticleSolver {
public:
    GpuSolver(std::unique_ptr<Device> device, bool mayFilter, KernelListener listener)
        : device_(std::move(device)), buffers_(*device_, mayFilter && device_->filtersFloats()), views_(*device_),
          listener_(std::move(listener))
    {
        // A driver that cannot compile the solver should say so now.
        for (const char* name : {"neighbours", "press_walls", "collide"}) {
            kernel(name);
        }
    }

    Status status() const { return device_->status(); }

    /// A failed device gives no particles, unless a copy is at hand; the next step reports why.
    fluid::ParticleState read() override { return atHand_ ? *atHand_ : readBack(false); }

    ParticleViewPtr view() override
    {
        ParticleView made{.count = buffers_.stored(), .bounds = extent().bounds, .inMemory = {}};
        made.granular = settings().grainFriction.has_value();
        if (!view_ && count() > 0 && ViewPool::worksOn(*device_)) {
            view_ = views_.publish(buffers_.particles(), buffers_.pressed(), pressureScale(), made);
        }
        if (!view_) {
            made.inMemory = readBack(true).particles;
            if (!status()) {
                made.inMemory = read().particles;
            }
            made.count = made.inMemory.size();
            view_ = std::make_shared<const ParticleView>(std::move(made));
        }
        return view_;
    }

    bool onGpu() const override { return true; }
    std::string deviceName() const override { return device_->name(); }

private:
    /// `forView` gives pressures in place of masses, and no stresses.
    fluid::ParticleState readBack(bool forView)
    {
        const std::size_t stored = count() > 0 ? buffers_.stored() : 0;
        const bool grains = settings().grainFriction && !forView;
        fluid::ParticleState state{download<Particle>(*device_, buffers_.particles(), stored),
                                   download<fluid::Owner>(*device_, buffers_.owners(), stored),
                                   download<ParticleBuffers::Stress>(*device_, buffers_.extras(), grains ? stored : 0)};
        const std::vector pressures = download<Vec4>(*device_, buffers_.pressed(), forView ? stored : 0);
        for (std::size_t i = 0; i < pressures.size(); ++i) {
            state.particles[i].mass = pressureScale() > 0.0f ? pressureScale() * pressures[i].w : 0.0f;
        }
        const auto isLive = [](const Particle& particle) { return particle.radius > 0.0f; };
        expectLive(std::ranges::count_if(state.particles, isLive), count());
        if (stored > count()) {
            state.keepIf([&](std::size_t i) { return isLive(state.particles[i]); });
        }
        return status() ? std::move(state) : fluid::ParticleState{};
    }

    /// A driver need not report that it was reset, or that its memory was wiped while the machine slept.
    void expectLive(std::ptrdiff_t found, std::size_t expected)
    {
        if (std::cmp_not_equal(found, expected)) {
            device_->failAsLost();
        }
    }

    template <class Fill>
    Status transfer(const Fill& fill)
    {
        return device_->submit([&](QRhiCommandBuffer& commands) {
            QRhiResourceUpdateBatch* batch = device_->rhi().nextResourceUpdateBatch();
            fill(*batch);
            status() ? commands.resourceUpdate(batch) : batch->release();
        });
    }

    Status fetch() override
    {
        if (!atHand_) {
            atHand_ = readBack(false);
        }
        return status();
    }

    Status write(fluid::ParticleState state) override
    {
        Status written = rewrite(state, state.particles.size());
        if (written) {
            atHand_ = std::move(state);
        }
        return written;
    }

    Status rewrite(const fluid::ParticleState& state, std::size_t capacity)
    {
        if (state.particles.size() > buffers_.limit()) {
            return pastTheLimit();
        }
        view_.reset();
        return transfer([&](QRhiResourceUpdateBatch& uploads) {
            buffers_.allocate(std::min(capacity, buffers_.limit()), settings(), uploads);
            buffers_.append(state, uploads);
        });
    }

    Status append(const fluid::ParticleState& fresh) override
    {
        view_.reset();
        Status done =
            buffers_.stored() + fresh.particles.size() > buffers_.capacity() ? growFor(fresh.particles.size()) : Done{};
        done = done ? transfer([&](QRhiResourceUpdateBatch& uploads) { buffers_.append(fresh, uploads); }) : done;
        if (done) {
            atHand_.reset();
        }
        return done;
    }

    Status growFor(std::size_t more)
    {
        const std::size_t total = count() + more;
        if (total > buffers_.limit()) {
            return pastTheLimit();
        }
        const Status fetched = fetch();
        return fetched && atHand_ ? rewrite(*atHand_, total + total / 4 + 64 * more) : fetched;
    }

    Error pastTheLimit() const
    {
        return {device_->name() + " has a limit of " + std::to_string(buffers_.limit()) + " particles"};
    }

    /// One frame: the uploads, the work, and then the tallies and the bodies, which are all that a step reads back.
    Status run(fluid::StepPlan& plan, std::span<const fluid::Solid> all) override
    {
        view_.reset();
        // The count starts from a new number in each step, so that one which is left over from another cannot pass.
        const int countFrom = plan.tallies[fluid::stages::kLiveTally] =
            ++steps_ * static_cast<int>(fluid::kParticleLimit);
        bool uploadsFailed = false;
        Status done = device_->submit([&](QRhiCommandBuffer& commands) {
            QRhiResourceUpdateBatch* uploads = device_->rhi().nextResourceUpdateBatch();
            buffers_.writePlan(plan, all, forceFields(), *uploads);
            uploadsFailed = !status();
            if (uploadsFailed) {
                uploads->release();
                return;
            }
            commands.beginComputePass(uploads);
            for (std::size_t i = 0; i < plan.substeps.size(); ++i) {
                record(commands, plan, i);
            }
            dispatch(commands, "measure", 0, count() / kMeasuredPerThread + 1);
            QRhiResourceUpdateBatch* results = device_->rhi().nextResourceUpdateBatch();
            device_->readBack(*results, buffers_.tallies(), std::as_writable_bytes(std::span(plan.tallies)));
            device_->readBack(*results, buffers_.bodies(), std::as_writable_bytes(std::span(plan.solids.bodies)));
            commands.endComputePass(results);
        });
        if (uploadsFailed) {
            rescueParticles();
        }
        if (!done) {
            return done;
        }
        std::size_t left = count();
        for (const auto& [owner, drained] : plan.drained()) {
            left -= drained;
        }
        expectLive(std::ptrdiff_t{plan.tallies[fluid::stages::kLiveTally]} - countFrom, left);
        if (status()) {
            atHand_.reset();
        }
        return status();
    }

    /// From a device that has failed before it touched them.
    void rescueParticles()
    {
        const Error cause = status().error();
        device_->forgetFailure();
        std::ignore = fetch();
        device_->fail(cause.message);
    }

    void record(QRhiCommandBuffer& commands, const fluid::StepPlan& plan, std::size_t substep)
    {
        const fluid::stages::Constants& constants = plan.substeps[substep].constants;
        const auto each = [&](std::size_t threads, std::initializer_list<const char*> names) {
            for (const char* name : names) {
                dispatch(commands, name, substep, threads);
            }
        };
        each(plan.solids.moves ? plan.solids.solids.size() : 0, {"carry_solids"});
        if (plan.substeps[substep].regroups) {
            each(constants.storedCount, {"count"});
            each(fluid::cellTableSize(count()) / ParticleBuffers::kCellsPerScanBlock * kGroupSize,
                 {"scan_blocks", "scan_offsets"});
            each(constants.storedCount, {"scatter", "sort"});
            each(count(), {"neighbours"});
            each(constants.thickness > 0.0f ? count() : 0, {"strain", "thicken"});
            each(count(), {"near_solids"});
            each(settings().swirls() ? count() : 0, {"curl", "swirl"});
        }
        each(count(), {"pressure"});
        each(constants.solidCount > 0 ? count() : 0, {"press_walls"});
        each(constants.tension > 0.0f ? count() : 0, {"tighten"});
        each(settings().grainFriction || constants.loosening > 0.0f ? count() : 0, {"stress", "shear"});
        each(count(), {"move"});
        each(constants.solidCount > 0 || constants.forceFieldCount > 0 ? count() : 0, {"collide"});
        each(constants.bodyCount, {"push_bodies"});
    }

    QRhiComputePipeline* kernel(const std::string& name)
    {
        std::unique_ptr<QRhiComputePipeline>& known = kernels_[name];
        if (!known) {
            known = device_->computePipeline("fluid/" + name + ".comp", buffers_.bindings());
        }
        return known.get();
    }

    void dispatch(QRhiCommandBuffer& commands, const char* name, std::size_t substep, std::size_t threads)
    {
        if (threads == 0 || kernel(name) == nullptr || !status()) {
            return;
        }
        const Clock::time_point start = listener_ ? whenIdle(commands) : Clock::time_point();
        commands.setComputePipeline(kernel(name));
        buffers_.bind(commands, substep);
        commands.dispatch(static_cast<int>((threads + kGroupSize - 1) / kGroupSize), 1, 1);
        if (listener_) {
            listener_(name, std::chrono::duration<double>(whenIdle(commands) - start).count());
        }
    }

    Clock::time_point whenIdle(QRhiCommandBuffer& commands)
    {
        commands.endComputePass();
        device_->finish();
        commands.beginComputePass();
        return Clock::now();
    }

    std::unique_ptr<Device> device_;
    ParticleBuffers buffers_;
    ViewPool views_;
    KernelListener listener_;
    std::map<std::string, std::unique_ptr<QRhiComputePipeline>> kernels_;
    ParticleViewPtr view_;                       // of the present state, once someone has asked
    std::optional<fluid::ParticleState> atHand_; // the present state, while the CPU has it too
    std::uint8_t steps_ = 0;                     // it wraps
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

Result<fluid::SolverFactory> gpuSolverFactory(ComputeApi api, bool mayFilter, KernelListener listener)
{
    const Result<Platform> platform = api == ComputeApi::Vulkan ? Platform::forVulkan() : Platform::forOpenGL(4, 3);
    if (!platform) {
        return platform.error();
    }
    if (const auto probe = openForCompute(*platform); !probe) {
        return probe.error();
    }
    return fluid::SolverFactory([shared = *platform, mayFilter,
                                 listener = std::move(listener)]() -> Result<std::unique_ptr<fluid::ParticleSolver>> {
        Result<std::unique_ptr<Device>> device = openForCompute(shared);
        if (!device) {
            return device.error();
        }
        auto solver = std::make_unique<GpuSolver>(std::move(*device), mayFilter, listener);
        if (const Status made = solver->status(); !made) {
            return made.error();
        }
        return std::unique_ptr<fluid::ParticleSolver>(std::move(solver));
    });
}

} // namespace tumble::render
