#include "core/engine/time/recording_file.h"

#include "core/assets/side_files.h"
#include "core/base/file.h"
#include "core/engine/time/command_record.h"
#include "core/engine/time/parts_file.h"
#include "core/scene/edit_record.h"

namespace tumble::engine {
namespace {

namespace fs = std::filesystem;
using scene::Value;

constexpr std::int64_t kTicksInAPart = 60;

/// From the place where a replay will look for each file, to the file.
std::map<fs::path, fs::path> filesOf(const scene::Edit& start, const Tape<LoggedCommand>& log)
{
    std::set<fs::path> named = scene::filesNamedBy(start);
    for (const LoggedCommand& logged : log) {
        if (const auto* edit = std::get_if<scene::Edit>(&logged.command)) {
            named.merge(scene::filesNamedBy(*edit));
        } else if (const auto* shoot = std::get_if<Shoot>(&logged.command)) {
            named.merge(scene::filesNamedBy({.objects = {{nullptr, shoot->shot}}}));
        }
    }
    std::map<fs::path, fs::path> files;
    for (const fs::path& file : named) {
        files[file] = file;
        for (const assets::SideFile& side : assets::placedSideFilesOf(file)) {
            files.try_emplace((file.parent_path() / side.place).lexically_normal(), side.file);
        }
    }
    return files;
}

/// The deepest folder that holds them all.
fs::path rootOf(const std::map<fs::path, fs::path>& files)
{
    fs::path root = files.empty() ? fs::path() : files.begin()->first.parent_path();
    for (const auto& [place, file] : files) {
        while (root.has_relative_path() &&
               std::mismatch(root.begin(), root.end(), place.begin(), place.end()).first != root.end()) {
            root = root.parent_path();
        }
    }
    return root;
}

Status addFile(PartWriter& writer, const fs::path& name, const fs::path& file)
{
    // A texture that was missing in the run is missing in the replay.
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
        return Done{};
    }
    const Result<std::string> bytes = readFile(file, kMaxPartBytes);
    if (!bytes) {
        return bytes.error();
    }
    const Status added = writer.add("FILE", name.generic_string() + '\0' + *bytes);
    return added ? added : added.error().at(file.string());
}

Status addSteps(PartWriter& writer, const Recording& recording, CommandRecords records)
{
    const LoggedCommand* command = recording.log.begin();
    const Marker* marker = recording.markers.begin();
    Status done = Done{};
    for (std::int64_t first = 0; done && first <= recording.lastStep(); first += kTicksInAPart) {
        const std::int64_t end = std::min(first + kTicksInAPart, recording.lastStep() + 1);
        std::string content;
        appendNumber(content, static_cast<std::uint32_t>(end - first));
        for (std::int64_t step = first; step < end; ++step) {
            appendNumber(content, recording.ticks[step].time);
            appendNumber(content, recording.ticks[step].fingerprint);
        }
        Value::List commands;
        for (; command != recording.log.end() && command->step < end; ++command) {
            commands.emplace_back(Value::List{static_cast<double>(command->step), records.write(command->command)});
        }
        Value::List markers;
        for (; marker != recording.markers.end() && marker->step < end; ++marker) {
            markers.emplace_back(
                Value::List{static_cast<double>(marker->step), static_cast<int>(marker->kind), marker->text});
        }
        const Value events = Value::Record{{"commands", std::move(commands)}, {"markers", std::move(markers)}};
        done = writer.add("STEP", content + events.toJson());
    }
    return done;
}

} // namespace

Status saveRecording(const Recording& recording, const fs::path& file)
{
    const scene::Edit start = scene::matchScene({}, *recording.scene);
    const std::map<fs::path, fs::path> files = filesOf(start, recording.log);
    const fs::path root = rootOf(files);
    PartWriter writer;
    Status done = Done{};
    for (const auto& [place, source] : files) {
        done = done ? addFile(writer, place.lexically_relative(root), source) : done;
    }
    const Value head =
        Value::Record{{"scene", scene::editRecord(start, root)}, {"particles", recording.particleDevice}};
    done = done ? writer.add("SCEN", head.toJson()) : done;
    done = done ? addSteps(writer, recording, CommandRecords(*recording.scene, root)) : done;
    done = done ? writer.add("END.", {}) : done;
    return done ? writeFileAtomically(file, writer.bytes()) : done.error().at(file.string());
}

} // namespace tumble::engine
