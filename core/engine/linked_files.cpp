#include "core/engine/linked_files.h"

#include "core/engine/soft_plan.h"

namespace tumble::engine {
namespace {

namespace fs = std::filesystem;

/// Calls `visit` with each file field that is in use.
template <class Object, class Visit>
void forFiles(Object& object, const Visit& visit)
{
    for (auto* file : {object.shape && object.shape->type == scene::ShapeType::Mesh ? &object.shape->file : nullptr,
                       object.cloth ? &object.cloth->file : nullptr, object.look ? &object.look->texture : nullptr,
                       object.look ? &object.look->normalTexture : nullptr}) {
        if (file != nullptr && !file->empty()) {
            visit(*file);
        }
    }
}

bool isFile(const fs::path& file)
{
    std::error_code ignored;
    return fs::is_regular_file(file, ignored);
}

} // namespace

std::vector<assets::ModelSource> modelsOf(const scene::Object& object)
{
    std::vector<assets::ModelSource> models;
    if (object.shape && object.shape->type == scene::ShapeType::Mesh) {
        models.push_back(modelSourceOf(*object.shape));
    }
    if (object.cloth && !object.cloth->file.empty()) {
        models.push_back(modelSourceOf(modelShapeOf(*object.cloth)));
    }
    return models;
}

std::vector<fs::path> picturesOf(const scene::Object& object)
{
    std::vector<fs::path> pictures;
    if (object.look) {
        pictures = {object.look->texture, object.look->normalTexture};
        std::erase(pictures, fs::path());
    }
    return pictures;
}

std::set<fs::path> modelFilesOf(const scene::Scene& scene)
{
    std::set<fs::path> files;
    for (const scene::ObjectPtr& object : scene.objects()) {
        for (const assets::ModelSource& source : modelsOf(*object)) {
            files.insert(source.file);
        }
    }
    return files;
}

scene::Edit relink(const scene::Scene& scene, const Relinks& relinks)
{
    scene::Edit edit;
    for (const scene::ObjectPtr& object : scene.objects()) {
        bool named = false;
        forFiles(*object, [&](const fs::path& file) { named = named || relinks.contains(file); });
        if (named) {
            const auto changed = std::make_shared<scene::Object>(*object);
            forFiles(*changed, [&](fs::path& file) { file = relinks.contains(file) ? relinks.at(file) : file; });
            edit.objects.push_back({object, changed});
        }
    }
    return edit;
}

Relinks relinksLike(const scene::Scene& scene, const fs::path& lost, const fs::path& found)
{
    Relinks relinks{{lost, found}};
    for (const scene::ObjectPtr& object : scene.objects()) {
        forFiles(*object, [&](const fs::path& file) {
            if (!relinks.contains(file) && !isFile(file)) {
                const fs::path moved = found.parent_path() / file.lexically_relative(lost.parent_path());
                if (isFile(moved)) {
                    relinks[file] = moved.lexically_normal();
                }
            }
        });
    }
    return relinks;
}

} // namespace tumble::engine
