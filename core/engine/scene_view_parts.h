#pragma once

#include "core/engine/joint_drawing.h"
#include "core/engine/variant_view.h"

#include <deque>

namespace tumble::engine {

/// The inside of a SceneView. scene_view.cpp keeps it and makes frames of it; scene_view_queries.cpp searches it.
struct SceneView::Parts {
    explicit Parts(ShapeLibrary& shapes) : library(shapes), maker(shapes), hardware(maker.sphere(), maker.cylinder()) {}

    ShapeLibrary& library;
    DrawableMaker maker;
    JointHardware hardware;
    render::MeshPtr unitBox = render::boxMesh();
    std::vector<Drawable> drawables;
    std::deque<Drawable> shots;
    std::unordered_map<std::string, std::size_t> places; // in `drawables`
    std::shared_ptr<const Roster> roster;                // that the mounts' keys are from
    float spacing = 0.0f;
    bool sand = false;
    float fluidDensity = 0.0f;
    float gravity = 0.0f;    // m/s², with a floor, for the scales of colours
    ParticleViewPtr preview; // null when stale
    float redStrain = 0.0f;  // in the last frame; zero unless it was coloured by strain
    std::unique_ptr<VariantView> variant;
    std::unique_ptr<VariantView> ghost;
    bool edited = false; // since those two were told what is hidden

    void takeWorld(const scene::WorldSettings& world);
    void add(const scene::Scene& scene, const scene::ObjectPtr& object);
    void remove(const std::string& id);
    /// For an object that is in no scene.
    Drawable makeAlone(const scene::Object& object);
    /// Looks up all keys again if the moment has another roster.
    void follow(const Moment& moment);
    void lookUpKeys(Drawable& drawable) const;

    /// Whether it, or an object above it, is among the ids.
    bool isWithin(const scene::Object& object, const std::set<std::string>& ids) const
    {
        return !ids.empty() && (ids.contains(object.id) ||
                                (!object.parent.empty() && isWithin(*drawables[places.at(object.parent)].object, ids)));
    }

    /// Appends the object's instances and planes.
    void draw(const Drawable& drawable, const Moment& moment, render::RenderFrame& frame) const;
    void addLights(const Moment& moment, render::RenderFrame& frame) const;
    void addParticles(const Moment& moment, render::RenderFrame& frame);
    const ParticleViewPtr& fluidPreview();
    /// Makes the view if need be, and tells it what is hidden.
    VariantView& informed(std::unique_ptr<VariantView>& view);

    /// What can be picked or framed of one object: what is drawn, and a waiting fluid's box.
    void drawAlone(const Drawable& drawable, const Moment& moment, render::RenderFrame& scratch) const;
    /// Gives cameras, lights and signs, which are drawn as lines, something to click on.
    void addMarker(const Drawable& drawable, const Moment& moment, render::RenderFrame& scratch) const;

    /// Calls `use` with what is drawn of the objects and their parts, or with no ids of everything.
    template <class Use>
    void forEachDrawn(const Moment& moment, const std::set<std::string>& ids, const Use& use)
    {
        follow(moment);
        render::RenderFrame scratch;
        for (const Drawable& drawable : drawables) {
            if (ids.empty() || isWithin(*drawable.object, ids)) {
                drawAlone(drawable, moment, scratch);
                use(drawable, scratch);
            }
        }
    }
};

} // namespace tumble::engine
