#include "core/engine/time/recording_file.h"

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/engine/time/command_record.h"
#include "core/engine/time/parts_file.h"
#include "core/scene/edit_record.h"
#include "core/scene/json.h"

namespace tumble::engine {
namespace {

namespace fs = std::filesystem;
using scene::Value;

constexpr std::uintmax_t kMaxRecordingBytes = std::uintmax_t{4} << 30; // packed, and unpacked

/// The entries `[step, …]` under a key, if each has so many items and their steps are in order within a range.
const Value::List* entriesOf(const Value& events, std::string_view key, std::size_t items, double first, double last)
{
    const Value* entries = events.find(key);
    if (!entries || !entries->list()) {
        return nullptr;
    }
    for (const Value& entry : *entries->list()) {
        const double* step = entry.list() && entry.list()->size() == items ? entry.list()->front().number() : nullptr;
        if (!step || *step < first || *step > last) {
            return nullptr;
        }
        first = *step;
    }
    return entries->list();
}

/// Builds a recording part by part. A part that is refused leaves it as it was.
class Reader {
public:
    explicit Reader(fs::path folder) : folder_(std::move(folder)) {}

    Recording recording;

    Status take(const Part& part)
    {
        if (unpacked_ += part.content.size(); unpacked_ > kMaxRecordingBytes) {
            return Error{"it holds more than the limit of " + std::to_string(kMaxRecordingBytes >> 30) + " GB"};
        }
        if (part.tag == "FILE") {
            return unpack(part.content);
        }
        if (part.tag == "SCEN" && !records_) {
            return readScene(part.content);
        }
        return part.tag == "STEP" && records_ ? readSteps(part.content) : Done{};
    }

private:
    Status unpack(std::string_view content) const
    {
        const std::size_t end = content.find('\0');
        const fs::path name = fs::path(content.substr(0, end)).lexically_normal();
        if (end == std::string_view::npos || name.has_root_path() || !name.has_filename() || *name.begin() == "..") {
            return Error{"a file in it has a name that leads out of its folder"};
        }
        std::error_code ignored; // the write says what is wrong
        fs::create_directories((folder_ / name).parent_path(), ignored);
        return writeFileAtomically(folder_ / name, content.substr(end + 1));
    }

    Status readScene(std::string_view content)
    {
        const Result<Value> head = scene::parseJson(content);
        const Value* start = head ? head->find("scene") : nullptr;
        const Result<scene::Edit> edit = start ? scene::readEdit({}, *start, folder_) : Error{"it has no scene"};
        scene::Document document(folder_, nullptr);
        if (const auto applied = edit ? document.apply(*edit) : edit.error(); !applied) {
            return applied.error();
        }
        recording.scene = std::make_shared<const scene::Scene>(document.scene());
        if (const Value* device = head->find("particles"); device && device->text()) {
            recording.particleDevice = *device->text();
        }
        records_.emplace(document.scene(), folder_);
        return Done{};
    }

    Status readSteps(std::string_view content)
    {
        const auto first = static_cast<double>(recording.ticks.size());
        const Error damaged{"the steps from " + std::to_string(recording.ticks.size()) + " on are damaged"};
        Recording longer = recording;
        const auto count = takeNumber<std::uint32_t>(content);
        for (std::uint32_t i = 0; i < count; ++i) {
            const Tick tick{takeNumber<double>(content), takeNumber<std::uint64_t>(content)};
            const bool inOrder = longer.ticks.empty() ? tick.time == 0.0 : tick.time > longer.ticks.back().time;
            if (content.empty() || !inOrder || !std::isfinite(tick.time)) {
                return damaged;
            }
            longer.ticks.add(tick);
        }
        const Result<Value> events = scene::parseJson(content);
        const auto last = static_cast<double>(longer.lastStep());
        const Value::List* commands = events ? entriesOf(*events, "commands", 2, first, last) : nullptr;
        const Value::List* markers = events ? entriesOf(*events, "markers", 3, first, last) : nullptr;
        if (!commands || !markers) {
            return damaged;
        }
        for (const Value& entry : *commands) {
            const auto step = static_cast<std::int64_t>(*entry.list()->front().number());
            Result<Command> command = records_->read(entry.list()->back());
            if (!command) {
                return command.error().at("step " + std::to_string(step));
            }
            longer.log.add({step, std::move(*command)});
        }
        for (const Value& entry : *markers) {
            const Value::List& items = *entry.list();
            if (!items[1].number() || !items[2].text()) {
                return damaged;
            }
            const double kind = std::clamp<double>(*items[1].number(), 0, static_cast<int>(Marker::Kind::Warning));
            longer.markers.add({static_cast<std::int64_t>(*items[0].number()),
                                static_cast<Marker::Kind>(static_cast<int>(kind)), *items[2].text()});
        }
        recording = std::move(longer);
        return Done{};
    }

    fs::path folder_;
    std::optional<CommandRecords> records_;
    std::uintmax_t unpacked_ = 0;
};

} // namespace

Result<LoadedRecording> loadRecording(const fs::path& file, const fs::path& store)
{
    const Result<std::string> bytes = readFile(file, kMaxRecordingBytes);
    if (!bytes) {
        return bytes.error();
    }
    Result<PartReader> parts = PartReader::open(*bytes);
    if (!parts) {
        return parts.error().at(file.string());
    }
    Hasher name;
    name.addAll(*bytes);
    Reader reader(store / name.hex());
    Status whole = Done{};
    for (bool ended = false; whole && !ended;) {
        const Result<Part> part = parts->next();
        whole = part ? reader.take(*part) : part.error();
        ended = part && part->tag == "END.";
    }
    const Recording& recording = reader.recording;
    if (recording.ticks.empty()) {
        return (whole ? Error{"it holds no steps"} : whole.error()).at(file.string());
    }
    LoadedRecording loaded{recording, {}};
    if (!whole) {
        loaded.warnings.push_back(file.string() + ": " + whole.error().message + "; it opens up to step " +
                                  std::to_string(recording.lastStep()) + " (" +
                                  Value(std::round(recording.ticks.back().time * 1000.0) / 1000.0).toJson() + " s)");
    }
    return loaded;
}

} // namespace tumble::engine
