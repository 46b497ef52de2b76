#include "core/exchange/scene_export.h"

#include "core/assets/file_names.h"
#include "core/base/file.h"
#include "core/engine/linked_files.h"
#include "core/exchange/gltf_joint_writer.h"
#include "core/exchange/gltf_motion.h"
#include "core/exchange/gltf_physics_writer.h"
#include "core/exchange/particle_files.h"

#include <algorithm>

namespace tumble::exchange {
namespace {

namespace fs = std::filesystem;

constexpr int kUsualFileRate = 30;
constexpr int kMostFiles = 100'000;

/// The numbered files of a sequence. They wait under hidden names, so that one which fails leaves an older one whole.
class Sequence {
public:
    explicit Sequence(fs::path file) : file_(std::move(file)) {}
    Sequence(const Sequence&) = delete;
    Sequence& operator=(const Sequence&) = delete;

    ~Sequence()
    {
        std::error_code ignored;
        for (std::size_t number = 0; number < count_; ++number) {
            fs::remove(waiting(number), ignored);
        }
    }

    fs::path path(std::size_t number) const
    {
        const std::string digits = std::to_string(number);
        const std::string zeros(4 - std::min<std::size_t>(digits.size(), 4), '0');
        return fs::path(file_).replace_filename(file_.stem().string() + '_' + zeros + digits) += file_.extension();
    }

    Status add(std::string_view bytes) { return writeFileAtomically(waiting(count_++), bytes); }

    Status finish() const
    {
        for (std::size_t number = 0; number < count_; ++number) {
            std::error_code failure;
            fs::rename(waiting(number), path(number), failure);
            if (failure) {
                return Error{"cannot be written: " + failure.message()}.at(path(number).string());
            }
        }
        return Done{};
    }

private:
    fs::path waiting(std::size_t number) const
    {
        return fs::path(file_).replace_filename('.' + path(number).filename().string() + ".part");
    }

    fs::path file_;
    std::size_t count_ = 0;
};

class Export {
public:
    Export(const scene::Scene& scene, const ExportRequest& request, const StartRun& start,
           const assets::Progress& progress)
        : scene_(scene), request_(request), start_(start), progress_(progress)
    {
    }

    Status gltf(engine::ShapeLibrary& library, bool binary)
    {
        const bool animated = request_.seconds > 0.0;
        GltfExport out(scene_, library, animated);
        GltfMotion motion(out, request_.seconds);
        const double rate = rateOr(scene_.world().stepRate);
        if (const Status room = motion.checkRoomFor(rate * request_.seconds); !room) {
            return ofFile(room.error());
        }
        if (const Status bodies = writeBodies(out); !bodies) {
            return ofFile(bodies.error());
        }
        writeJoints(out);
        const auto take = [&](const engine::Simulation& run, bool last) -> Status {
            motion.record(run, last);
            return Done{};
        };
        if (Status sampled = animated ? sample(rate, take) : Done{}; !sampled) {
            return sampled;
        }
        motion.write();
        warn(out.omissions.warnings());
        const Result<std::string> bytes = out.file.bytes(binary);
        return bytes ? write(request_.file, *bytes) : ofFile(bytes.error());
    }

    Status particles(bool vtk)
    {
        if (!scene_.hasParticles()) {
            return ofFile({"the scene has no fluid and no emitter, so there are no particles to write"});
        }
        const double rate = rateOr(kUsualFileRate);
        if (rate * request_.seconds >= kMostFiles) {
            return ofFile({"that is more than the limit of " + std::to_string(kMostFiles) + " files"});
        }
        Sequence sequence(request_.file);
        List series;
        const Status sampled = sample(rate, [&](engine::Simulation& run, bool /*last*/) -> Status {
            if (const Status held = run.holdParticles(); !held) {
                return ofFile(held.error());
            }
            const fluid::ParticleState state = run.particles() ? run.particles()->read() : fluid::ParticleState{};
            const std::string bytes = (vtk ? vtkOf : plyOf)(state.particles, run.time());
            series.emplace_back(
                Record{{"name", sequence.path(done.files++).filename().string()}, {"time", run.time()}});
            done.bytes += bytes.size();
            return sequence.add(bytes);
        });
        Status finished = sampled ? sequence.finish() : sampled;
        if (std::error_code ignored; fs::exists(sequence.path(done.files), ignored)) {
            warn({sequence.path(done.files).string() + " and any after it are left from a longer export"});
        }
        if (finished && vtk) { // ParaView takes the times from this
            const scene::Value index(Record{{"file-series-version", "1.0"}, {"files", series}});
            finished = write(fs::path(request_.file) += ".series", index.toJson());
        }
        return finished;
    }

    Exported done;

private:
    Error ofFile(const Error& error) const { return error.at(request_.file.string()); }
    void warn(const std::vector<std::string>& more)
    {
        done.warnings.insert(done.warnings.end(), more.begin(), more.end());
    }

    double rateOr(double usual) const
    {
        return std::min<double>(request_.framesPerSecond > 0 ? request_.framesPerSecond : usual,
                                scene_.world().stepRate);
    }

    Status write(const fs::path& file, const std::string& bytes)
    {
        ++done.files;
        done.bytes += bytes.size();
        return writeFileAtomically(file, bytes);
    }

    /// Runs the scene, and calls `take` at its start, at the step nearest to each frame's time, and at its end.
    Status sample(double rate, const std::function<Status(engine::Simulation&, bool last)>& take)
    {
        const Result<engine::Simulation*> started = start_();
        if (!started) {
            return started.error();
        }
        engine::Simulation& run = **started;
        while (true) {
            const double reach = run.time() + 0.5 / run.scene().world().stepRate;
            const bool last = reach > request_.seconds;
            if (last || reach > static_cast<double>(done.frames) / rate) {
                ++done.frames;
                if (Status taken = take(run, last); !taken || last) {
                    warn(run.takeWarnings());
                    return taken;
                }
            }
            if (progress_ && !progress_(static_cast<float>(run.time() / request_.seconds))) {
                return ofFile({"the export was cancelled"});
            }
            if (const Status stepped = run.step(); !stepped) {
                return ofFile(stepped.error());
            }
        }
    }

    const scene::Scene& scene_;
    const ExportRequest& request_;
    const StartRun& start_;
    const assets::Progress& progress_;
};

} // namespace

std::optional<ExportFormat> exportFormatOf(const fs::path& file)
{
    constexpr std::array<std::string_view, 4> kSuffixes{"glb", "gltf", "ply", "vtk"};
    const auto number =
        static_cast<std::size_t>(std::ranges::find(kSuffixes, assets::suffixOf(file)) - kSuffixes.begin());
    return number < kSuffixes.size() ? std::optional(static_cast<ExportFormat>(number)) : std::nullopt;
}

Result<Exported> exportScene(const scene::Scene& scene, engine::ShapeLibrary& library, const ExportRequest& request,
                             const StartRun& start, const assets::Progress& progress)
{
    const std::optional<ExportFormat> format = exportFormatOf(request.file);
    if (!format) {
        return Error{"the name must end in .glb, .gltf, .ply or .vtk"}.at(request.file.string());
    }
    for (const scene::ObjectPtr& object : scene.objects()) {
        for (const assets::ModelSource& model : engine::modelsOf(*object)) {
            if (std::error_code ignored; fs::equivalent(model.file, request.file, ignored)) {
                return Error{"cannot be written: it is the model of " + object->id}.at(request.file.string());
            }
        }
    }
    Export job(scene, request, start, progress);
    const Status written = format == ExportFormat::Ply || format == ExportFormat::Vtk
                               ? job.particles(format == ExportFormat::Vtk)
                               : job.gltf(library, format == ExportFormat::Glb);
    return written ? Result(std::move(job.done)) : written.error();
}

} // namespace tumble::exchange
