#pragma once

#include "core/assets/model.h"
#include "core/scene/scene.h"
#include "render/frame/render_frame.h"

#include <map>
#include <set>

namespace tumble::engine {

/// A pleasant colour, different for neighbouring numbers.
Vec3 paletteColor(std::size_t number);

/// The colour and finish of a shape whose look and model say nothing, in an instance that has no mesh.
render::Instance usualAppearance(const scene::Object& object, const scene::Object& carrier);

/// A part of a compound takes what its look leaves open from the nearest object above it in the same body.
scene::Look inheritedLook(const scene::Scene& scene, const scene::Object& object, const scene::Object& carrier);

/// The parts of a file share its pictures, and must not each have a copy on the GPU.
using ModelPictures = std::map<assets::ImageBytes, render::TexturePtr>;

/// One instance for each of a model's materials, as the file has them. `name` is for warnings.
std::vector<render::Instance> modelInstances(const assets::Model& model, const std::string& name,
                                             ModelPictures& pictures);

/// Applies looks. Equal files give the same texture, since the renderer batches by texture.
class Painter {
public:
    void paint(const scene::Look& look, render::Instance& instance);
    /// Lets go of the textures of earlier scenes.
    void clear() { *this = {}; }

private:
    render::TexturePtr texture(const std::filesystem::path& file);

    render::TexturePtr missing_ = std::make_shared<const render::Texture>();
    std::map<std::filesystem::path, render::TexturePtr> textures_;
    std::set<render::TexturePtr> withAlpha_;
    /// By the maps before, the normals, and whether the texture blends or has holes.
    std::map<std::tuple<render::MapsPtr, render::TexturePtr, bool, bool>, render::MapsPtr> maps_;
};

} // namespace tumble::engine
