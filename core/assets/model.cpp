#include "core/assets/model.h"

#include "core/assets/file_names.h"
#include "core/assets/reader_process.h"

#include <algorithm>

namespace tumble::assets {
namespace {

constexpr float kDoubtfulSize = 40.0f; // m

} // namespace

Result<Model> loadModel(const ModelSource& source, const LoadProgress& progress)
{
    const Result<ModelTree> read = askReader(source, Reading::Whole, progress);
    if (!read) {
        return read.error();
    }
    if (read->parts.empty()) {
        return Error{"it holds no triangles"}.at(source.file.string());
    }
    return *read->parts.begin()->second;
}

std::string unitDoubt(const ModelSource& source, const Model& model)
{
    const Vec3 size = model.bounds.size();
    const float longest = largestOf(size);
    const std::string suffix = suffixOf(source.file);
    const bool statesUnit =
        suffix == "gltf" || suffix == "glb" || suffix == "fbx" || suffix == "dae" || suffix == "3mf";
    // STL is the format of 3D printing, where nearly everything is in millimetres.
    if (source.unit || statesUnit || longest < (suffix == "stl" ? kDoubtfulSize / 8.0f : kDoubtfulSize)) {
        return {};
    }
    return "the model is " + std::to_string(std::lround(longest)) +
           " m across; if it was drawn in millimetres, choose the unit mm";
}

} // namespace tumble::assets
