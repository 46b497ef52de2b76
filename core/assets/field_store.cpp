#include "core/assets/field_store.h"

#include "core/base/file.h"
#include "core/base/hash.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace tumble::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFieldSuffix = ".field";
constexpr std::string_view kHullsSuffix = ".hulls";
constexpr std::string_view kDraftPrefix = ".tumble-"; // of what writeFileAtomically leaves when it is killed

/// A field's entry is a checksum, this, the values, and then the warnings with a line each.
struct Header {
    glm::ivec3 size;
    Vec3 origin;
    float voxel;
    std::int32_t shell;
    std::int32_t wallResolution;
    float wall;
};

using Checksum = std::uint64_t;

template <class T>
bool take(std::string_view& bytes, T& item)
{
    if (bytes.size() < sizeof(item)) {
        return false;
    }
    bytes.copy(reinterpret_cast<char*>(&item), sizeof(item));
    bytes.remove_prefix(sizeof(item));
    return true;
}

template <class T>
bool takeList(std::string_view& bytes, std::vector<T>& items)
{
    std::uint32_t count = 0;
    if (!take(bytes, count) || count > bytes.size() / sizeof(T)) {
        return false;
    }
    items.resize(count);
    return std::all_of(items.begin(), items.end(), [&bytes](T& item) { return take(bytes, item); });
}

template <class T>
void appendList(std::string& bytes, const std::vector<T>& items)
{
    const auto count = static_cast<std::uint32_t>(items.size());
    bytes.append(reinterpret_cast<const char*>(&count), sizeof(count));
    bytes.append(reinterpret_cast<const char*>(items.data()), count * sizeof(T));
}

bool isFinitePoint(Vec3 point)
{
    return std::isfinite(point.x + point.y + point.z);
}

bool isUsable(const DistanceField& field)
{
    return field.voxel > 0.0f && isFinitePoint(field.origin + field.voxel) &&
           std::ranges::all_of(field.values, [](float value) { return std::isfinite(value); });
}

bool isUsable(const TriangleMesh& hull)
{
    const auto hasCorners = [&hull](const auto& triangle) { return std::ranges::max(triangle) < hull.vertices.size(); };
    return std::ranges::all_of(hull.vertices, isFinitePoint) && std::ranges::all_of(hull.triangles, hasCorners);
}

std::string encode(const Bake& bake)
{
    const DistanceField& field = bake.field;
    const Header header{field.size,          field.origin, field.voxel, bake.mode == BakeMode::Shell ? 1 : 0,
                        bake.wallResolution, bake.wall};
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

/// Of what follows the checksum.
std::optional<Bake> decodeField(std::string_view bytes)
{
    Header header{};
    if (!take(bytes, header)) {
        return std::nullopt;
    }
    Bake bake{{header.size, header.origin, header.voxel, {}},
              header.shell != 0 ? BakeMode::Shell : BakeMode::Solid,
              {},
              header.wallResolution,
              header.wall};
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
    return isUsable(bake.field) ? std::optional(std::move(bake)) : std::nullopt;
}

/// A checksum, the gap and its flag, and each hull's vertices and triangles.
std::string encode(const Decomposition& decomposition)
{
    std::string bytes(sizeof(Checksum), '\0');
    bytes.append(reinterpret_cast<const char*>(&decomposition.gap), sizeof(decomposition.gap));
    bytes += static_cast<char>(decomposition.overBudget);
    for (const TriangleMesh& hull : decomposition.hulls) {
        appendList(bytes, hull.vertices);
        appendList(bytes, hull.triangles);
    }
    return bytes;
}

std::optional<Decomposition> decodeHulls(std::string_view bytes)
{
    Decomposition decomposition;
    char overBudget = 0;
    bool whole = take(bytes, decomposition.gap) && take(bytes, overBudget);
    decomposition.overBudget = overBudget != 0;
    while (whole && !bytes.empty()) {
        TriangleMesh& hull = decomposition.hulls.emplace_back();
        whole = takeList(bytes, hull.vertices) && takeList(bytes, hull.triangles) && isUsable(hull);
    }
    return whole ? std::optional(std::move(decomposition)) : std::nullopt;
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
    return folder_ / name.hex().append(kFieldSuffix);
}

fs::path FieldStore::fileOf(std::uint64_t content, const DecomposeOptions& options) const
{
    Hasher name;
    name.add(content);
    name.add(options.quality);
    name.add(options.maxHulls);
    return folder_ / name.hex().append(kHullsSuffix);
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
    const std::optional<std::string> bytes = read(fileOf(content, options));
    return bytes ? decodeField(std::string_view(*bytes).substr(sizeof(Checksum))) : std::nullopt;
}

std::optional<Decomposition> FieldStore::findHulls(std::uint64_t content, const DecomposeOptions& options) const
{
    const std::optional<std::string> bytes = read(fileOf(content, options));
    return bytes ? decodeHulls(std::string_view(*bytes).substr(sizeof(Checksum))) : std::nullopt;
}

void FieldStore::keep(std::uint64_t content, const BakeOptions& options, const Bake& bake) const
{
    write(fileOf(content, options), encode(bake));
}

void FieldStore::keep(std::uint64_t content, const DecomposeOptions& options, const Decomposition& decomposition) const
{
    write(fileOf(content, options), encode(decomposition));
}

std::optional<std::string> FieldStore::read(const fs::path& file) const
{
    Result<std::string> bytes = readFile(file, budget_);
    std::string_view rest = bytes ? *bytes : std::string_view();
    if (Checksum stated = 0; !take(rest, stated) || stated != checksum(file, *bytes)) {
        return std::nullopt;
    }
    markUsed(file);
    return std::move(*bytes);
}

void FieldStore::write(const fs::path& file, std::string bytes) const
{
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
        if (!gone && (name.ends_with(kFieldSuffix) || name.ends_with(kHullsSuffix) || name.starts_with(kDraftPrefix))) {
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
