#include "core/engine/packing.h"

#include "core/assets/side_files.h"
#include "core/base/file.h"
#include "core/engine/linked_files.h"
#include "core/scene/records.h"
#include "core/scene/scene_file.h"

#include <algorithm>

namespace tumble::engine {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestFile = std::uintmax_t{1} << 30;

/// Whether the place is free, or holds the same bytes already.
bool canTake(const fs::path& place, const fs::path& file)
{
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(place, ignored))) {
        return true;
    }
    const Result<std::string> there = readFile(place, fs::file_size(file, ignored));
    const Result<std::string> wanted = there ? readFile(file, kLargestFile) : there;
    return wanted && *there == *wanted;
}

Status copyTo(const fs::path& place, const fs::path& file)
{
    std::error_code error;
    if (fs::exists(place, error)) {
        return Done{};
    }
    if (fs::create_directories(place.parent_path(), error); error) {
        return Error{error.message()}.at(place.parent_path().string());
    }
    const Result<std::string> bytes = readFile(file, kLargestFile);
    return bytes ? writeFileAtomically(place, *bytes) : bytes.error();
}

/// A model finds its side files by name, so where a name is taken they all go into another folder, which is returned.
Result<fs::path> copyTogether(const std::vector<assets::SideFile>& files, const fs::path& root)
{
    fs::path folder = root / "files";
    const auto fits = [&folder](const assets::SideFile& one) { return canTake(folder / one.place, one.file); };
    for (int number = 2; !std::ranges::all_of(files, fits); ++number) {
        folder = root / ("files-" + std::to_string(number));
    }
    for (const auto& [file, place] : files) {
        if (const Status copied = copyTo(folder / place, file); !copied) {
            return copied.error();
        }
    }
    return folder;
}

} // namespace

Result<Packed> packScene(const scene::Scene& scene, const fs::path& file, const assets::Progress& progress)
{
    std::set<fs::path> named;
    for (const scene::ObjectPtr& object : scene.objects()) {
        for (const assets::ModelSource& model : modelsOf(*object)) {
            named.insert(model.file);
        }
        std::ranges::copy(picturesOf(*object), std::inserter(named, named.end()));
    }
    const fs::path root = scene::realFolder(file.parent_path());
    Packed packed;
    Relinks relinks;
    std::set<fs::path> copies;
    for (const fs::path& source : named) {
        if (progress && !progress(static_cast<float>(relinks.size()) / static_cast<float>(named.size()))) {
            return Error{"packing was cancelled"};
        }
        if (std::error_code ignored; !fs::is_regular_file(source, ignored)) {
            packed.missing.push_back(source);
            continue;
        }
        std::vector<assets::SideFile> files = assets::placedSideFilesOf(source);
        files.push_back({source, source.filename()});
        const Result<fs::path> folder = copyTogether(files, root);
        if (!folder) {
            return folder.error();
        }
        relinks[source] = *folder / source.filename();
        for (const assets::SideFile& one : files) {
            copies.insert(*folder / one.place);
        }
    }
    packed.files = copies.size();

    scene::Document copy;
    Result<scene::ChangeSet> applied = copy.apply(scene::matchScene(copy.scene(), scene));
    applied = applied ? copy.apply(relink(copy.scene(), relinks)) : applied;
    const Status saved = applied ? scene::saveScene(copy.scene(), file) : applied.error();
    return saved ? Result(packed) : saved.error();
}

} // namespace tumble::engine
