#include "core/assets/field_store.h"

#include "core/base/file.h"
#include "core/base/hash.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSuffix = ".field";
constexpr std::string_view kDraftPrefix = ".tumble-"; // of what writeFileAtomically leaves when it is killed

/// An entry is a checksum, this, the values, and then the warnings with a line each.
struct Header {
    glm::ivec3 size;
    Vec3 origin;
    float voxel;
    std::int32_t shell;
    std::int32_t wallResolution;
};

using Checksum = std::uint64_t;

std::string encode(const Bake& bake)
{
    const DistanceField& field = bake.field;
    const Header header{field.size, field.origin, field.voxel, bake.mode == BakeMode::Shell ? 1 : 0,
                        bake.wallResolution};
    std::string warnings;
    for (const std::string& warning : bake.warnings) {
        warnings.append(warning).push_back('\n');
    }
    const std::size_t valueBytes = field.values.size() * sizeof(float);
    std::string bytes(sizeof(Checksum), '\0');
    bytes.reserve(bytes.size() + sizeof(header) + valueBytes + warnings.size());
    bytes.append(reinterpret_cast<const char*>(&header), sizeof(header));
    bytes.append(reinterpret_cast<const char*>(field.values.data()), valueBytes);
    bytes.append(warnings);
    return bytes;
}

/// Of what follows the checksum, which is at least a header.
std::optional<Bake> decode(std::string_view bytes)
{
    Header header{};
    std::memcpy(&header, bytes.data(), sizeof(header));
    bytes.remove_prefix(sizeof(header));
    Bake bake{{header.size, header.origin, header.voxel, {}},
              header.shell != 0 ? BakeMode::Shell : BakeMode::Solid,
              {},
              header.wallResolution};
    const std::size_t voxels = bake.field.index(0, 0, header.size.z);
    if (header.size != glm::clamp(header.size, 1, kMaxResolution) || voxels > bytes.size() / sizeof(float)) {
        return std::nullopt;
    }
    bake.field.values.resize(voxels);
    std::memcpy(bake.field.values.data(), bytes.data(), voxels * sizeof(float));
    std::istringstream lines{std::string(bytes.substr(voxels * sizeof(float)))};
    for (std::string line; std::getline(lines, line);) {
        bake.warnings.push_back(line);
    }
    return bake;
}

/// The file system's own clock ticks too seldom to order entries.
void markUsed(const fs::path& file)
{
    std::error_code ignored;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
}

} // namespace

std::string_view bakerStamp()
{
    return TUMBLE_BAKER_STAMP;
}

FieldStore::FieldStore(fs::path folder, std::uintmax_t budgetBytes, std::string_view baker)
    : folder_(std::move(folder)), budget_(budgetBytes), baker_(baker)
{
}

fs::path FieldStore::fileOf(std::uint64_t content, const BakeOptions& options) const
{
    Hasher name;
    name.add(content);
    name.add(options.resolution);
    name.add(options.mode);
    return folder_ / name.hex().append(kSuffix);
}

// It covers the name and the baker too, so an entry that is misplaced or stale fails just as a damaged one does.
std::uint64_t FieldStore::checksum(const fs::path& file, std::string_view bytes) const
{
    Hasher sum;
    sum.addAll(baker_);
    sum.addAll(file.filename().string());
    sum.addAll(bytes.substr(sizeof(Checksum)));
    return sum.value();
}

std::optional<Bake> FieldStore::find(std::uint64_t content, const BakeOptions& options) const
{
    const fs::path file = fileOf(content, options);
    const Result<std::string> bytes = readFile(file, budget_);
    if (!bytes || bytes->size() < sizeof(Checksum) + sizeof(Header)) {
        return std::nullopt;
    }
    Checksum stated = 0;
    std::memcpy(&stated, bytes->data(), sizeof(stated));
    if (stated != checksum(file, *bytes)) {
        return std::nullopt;
    }
    markUsed(file);
    return decode(std::string_view(*bytes).substr(sizeof(Checksum)));
}

void FieldStore::keep(std::uint64_t content, const BakeOptions& options, const Bake& bake) const
{
    const fs::path file = fileOf(content, options);
    std::string bytes = encode(bake);
    if (bytes.size() > budget_) {
        return;
    }
    const Checksum sum = checksum(file, bytes);
    std::memcpy(bytes.data(), &sum, sizeof(sum));
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    fs::remove(file, ignored); // a bad entry must not count against the budget, nor a link be written through
    shrinkTo(budget_ - bytes.size());
    if (writeFileAtomically(file, bytes)) {
        markUsed(file);
    }
}

void FieldStore::shrinkTo(std::uintmax_t bytes) const
{
    struct Entry {
        fs::file_time_type used;
        std::uintmax_t bytes;
        fs::path file;
    };
    std::vector<Entry> entries;
    std::error_code failed;
    for (fs::directory_iterator at(folder_, failed); !failed && at != fs::directory_iterator(); at.increment(failed)) {
        const std::string name = at->path().filename().string();
        std::error_code gone;
        const std::uintmax_t size = at->file_size(gone);
        if (!gone && (name.ends_with(kSuffix) || name.starts_with(kDraftPrefix))) {
            entries.push_back({at->last_write_time(gone), size, at->path()});
        }
    }
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.used > b.used; });
    std::uintmax_t newerBytes = 0;
    for (const Entry& entry : entries) {
        newerBytes += entry.bytes;
        if (newerBytes > bytes) {
            fs::remove(entry.file, failed);
        }
    }
}

} // namespace tumble::assets
