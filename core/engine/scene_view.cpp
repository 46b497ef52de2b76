#include "core/engine/scene_view.h"

#include "core/engine/command.h"
#include "core/engine/debug_drawing.h"
#include "core/engine/plan.h"
#include "core/engine/scene_view_parts.h"
#include "core/engine/soft_drawing.h"

#include <algorithm>

namespace tumble::engine {
namespace {

constexpr float kMostPreviewParticles = 100'000.0f; // per block

/// Fills a fluid's box as a run would begin, more coarsely if it is large.
void addPreview(const scene::Placement& box, float spacing, ParticleView& view)
{
    const Vec3 size = box.stretch * Vec3(1.0f);
    spacing = std::max(spacing, std::cbrt(size.x * size.y * size.z / kMostPreviewParticles));
    const glm::ivec3 cells = glm::max(glm::ivec3(size / spacing + 0.5f), 1);
    for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
        const glm::ivec3 cell(i % cells.x, i / cells.x % cells.y, i / cells.x / cells.y);
        const Vec3 position = box.pose.toWorld((Vec3(cell) - 0.5f * Vec3(cells - 1)) * spacing);
        view.inMemory.push_back({.position = position, .radius = 0.5f * spacing});
        view.bounds.add(position);
    }
    view.count = view.inMemory.size();
}

/// Particles are drawn all or none, so this takes every block and emitter. Hiding one with a shape hides just that.
bool isFluidHidden(const std::vector<Drawable>& drawables)
{
    bool anyPours = false;
    for (const Drawable& each : drawables) {
        if (!each.plain && (each.object->fluid || each.object->emitter)) {
            if (!each.hidden || each.object->shape) {
                return false;
            }
            anyPours = true;
        }
    }
    return anyPours;
}

} // namespace

void SceneView::Parts::takeWorld(const scene::WorldSettings& world)
{
    const bool isSand = world.fluid.type == scene::FluidType::Sand;
    preview = spacing == world.fluid.spacing && sand == isSand ? preview : nullptr;
    spacing = world.fluid.spacing;
    sand = isSand;
    fluidDensity = world.fluid.density;
    gravity = std::max(glm::length(world.gravity), 1.0f);
}

void SceneView::Parts::add(const scene::Scene& scene, const scene::ObjectPtr& object)
{
    places[object->id] = drawables.size();
    lookUpKeys(drawables.emplace_back(maker.make(scene, object)));
    preview = object->fluid ? nullptr : preview;
}

void SceneView::Parts::remove(const std::string& id)
{
    const auto place = places.extract(id);
    if (!place) {
        return;
    }
    Drawable& gone = drawables[place.mapped()];
    preview = gone.fluidBox ? nullptr : preview;
    if (&gone != &drawables.back()) {
        gone = std::move(drawables.back());
        places[gone.object->id] = place.mapped();
    }
    drawables.pop_back();
}

Drawable SceneView::Parts::makeAlone(const scene::Object& object)
{
    scene::Document alone;
    if (alone.apply(scene::addObjects(alone.scene(), {object}))) {
        return maker.make(alone.scene(), alone.scene().find(object.id));
    }
    Drawable nothing;
    nothing.object = std::make_shared<const scene::Object>(object);
    return nothing;
}

void SceneView::Parts::follow(const Moment& moment)
{
    if (moment.frame && moment.frame->roster != roster) {
        roster = moment.frame->roster;
        for (Drawable& drawable : drawables) {
            lookUpKeys(drawable);
        }
        for (Drawable& shot : shots) {
            lookUpKeys(shot);
        }
    }
}

void SceneView::Parts::lookUpKeys(Drawable& drawable) const
{
    const auto keyOf = [this](const std::string& id) { return roster ? roster->keyOf(id) : kNoIndex; };
    drawable.mount.key = keyOf(drawable.mount.carrier);
    if (drawable.joint) {
        drawable.joint->key = keyOf(drawable.object->id);
        for (JointEnd& end : drawable.joint->ends) {
            end.mount.key = keyOf(end.mount.carrier);
        }
    }
}

void SceneView::Parts::draw(const Drawable& drawable, const Moment& moment, render::RenderFrame& frame) const
{
    if (!drawable.shown) {
        return;
    }
    const Pose pose = drawable.mount.poseAt(moment);
    const Mat4 matrix = pose.matrix();
    for (const render::Instance& piece : drawable.pieces) {
        frame.instances.emplace_back(piece).transform = matrix * piece.transform;
    }
    if (drawable.plain) {
        return;
    }
    if (drawable.soft) {
        render::Instance instance = drawable.soft->instanceAt(moment, redStrain);
        if (!instance.mesh->indices.empty()) {
            frame.instances.push_back(std::move(instance));
        }
    }
    if (drawable.plane) {
        frame.planes.emplace_back(*drawable.plane).pose = pose * drawable.plane->pose;
    }
    if (!drawable.joint) {
        return;
    }
    const physics::JointState* state = moment.frame ? moment.frame->joint(drawable.object->id) : nullptr;
    const std::size_t first = frame.instances.size();
    if (state == nullptr || !state->broken) {
        hardware.draw(*drawable.joint, moment, frame.instances);
    }
    for (std::size_t i = first; i < frame.instances.size() && drawable.object->look; ++i) {
        frame.instances[i].color = drawable.object->look->color.value_or(frame.instances[i].color);
    }
}

void SceneView::Parts::addLights(const Moment& moment, render::RenderFrame& frame) const
{
    const scene::Object* sun = nullptr;
    for (const Drawable& drawable : drawables) {
        if (drawable.plain || !drawable.object->light || drawable.hidden) {
            continue;
        }
        const scene::Light& light = *drawable.object->light;
        const Pose pose = drawable.mount.poseAt(moment) * drawable.placement.facing();
        const Vec3 ahead = pose.rotation * Vec3(0.0f, 0.0f, -1.0f);
        if (light.type != scene::LightType::Sun) {
            frame.lamps.push_back({pose.position, light.color, light.intensity, light.range, ahead,
                                   light.type == scene::LightType::Spot ? std::optional(light.angle) : std::nullopt});
        } else if (sun == nullptr || drawable.object->order < sun->order) {
            sun = drawable.object.get();
            frame.light = {ahead, light.color, light.intensity, light.sky};
        }
    }
}

void SceneView::Parts::addParticles(const Moment& moment, render::RenderFrame& frame)
{
    const ParticleViewPtr& view = moment.frame ? moment.frame->particles : fluidPreview();
    if (!view || view->count == 0 || isFluidHidden(drawables)) {
        return;
    }
    frame.particles = view;
    frame.particleLag = moment.frame ? (1.0f - moment.blend) * moment.frame->dt : 0.0f;
    frame.particleRadius = view->inMemory.empty() ? 0.5f * spacing : view->inMemory.front().radius;
    // Splashes change neither a cube of all the fluid nor its mean depth as they do its height.
    const float side = 2.0f * frame.particleRadius * std::cbrt(static_cast<float>(view->count));
    const Vec3 size = view->bounds.size() + 2.0f * frame.particleRadius;
    const float depth = std::max(0.5f * side, side * side * side / (size.x * size.z));
    frame.redPressure = roundedUp(std::max(fluidDensity * gravity * depth, 1.0f));
    frame.redSpeed = roundedUp(std::sqrt(2.0f * gravity * side));
    for (const Drawable& drawable : drawables) {
        // The look of an emitter with a shape is that of its spout.
        const bool source =
            !drawable.plain && (drawable.object->fluid || drawable.object->emitter) && !drawable.object->shape;
        if (source && drawable.object->look && !frame.fluidColor) {
            frame.fluidColor = drawable.object->look->color;
        }
    }
}

const ParticleViewPtr& SceneView::Parts::fluidPreview()
{
    if (!preview) {
        ParticleView view;
        view.granular = sand;
        for (const Drawable& drawable : drawables) {
            if (drawable.fluidBox && drawable.visible()) {
                addPreview(*drawable.fluidBox, spacing, view);
            }
        }
        preview = std::make_shared<const ParticleView>(std::move(view));
    }
    return preview;
}

VariantView& SceneView::Parts::informed(std::unique_ptr<VariantView>& view)
{
    if (std::exchange(edited, false) || !view) {
        view = view ? std::move(view) : std::make_unique<VariantView>(library);
        std::unordered_map<std::string, bool> hidden;
        for (const Drawable& drawable : drawables) {
            hidden[drawable.object->id] = drawable.object->hidden;
        }
        for (VariantView* each : {variant.get(), ghost.get()}) {
            if (each != nullptr) {
                each->setHidden(hidden);
            }
        }
    }
    return *view;
}

SceneView::SceneView(ShapeLibrary& library) : parts_(std::make_unique<Parts>(library)) {}

SceneView::~SceneView() = default;

void SceneView::reset(const scene::Scene& scene)
{
    parts_->drawables.clear();
    parts_->drawables.shrink_to_fit();
    parts_->places.clear();
    parts_->shots.clear();
    parts_->variant.reset();
    parts_->ghost.reset();
    parts_->maker.clear();
    parts_->preview.reset();
    parts_->takeWorld(scene.world());
    for (const scene::ObjectPtr& object : scene.objects()) {
        parts_->add(scene, object);
    }
}

void SceneView::update(const scene::Scene& scene, const scene::ChangeSet& changes)
{
    parts_->takeWorld(scene.world());
    parts_->edited = true;
    std::vector<std::string> ids = touchedBy(scene, changes);
    // The parts of a compound take their look from above.
    for (const auto& [before, after] : changes.edit.objects) {
        if (before && after && before->look != after->look) {
            for (const scene::ObjectPtr& part : scene.subtree(after->id)) {
                ids.push_back(part->id);
            }
        }
    }
    // A slack rope is laid out sagging the way that things fall.
    if (const auto& world = changes.edit.world; world && world->before.gravity != world->after.gravity) {
        for (const Drawable& drawable : parts_->drawables) {
            if (drawable.object->rope) {
                ids.push_back(drawable.object->id);
            }
        }
    }
    for (const std::string& id : ids) {
        parts_->remove(id);
        if (const scene::ObjectPtr object = scene.find(id)) {
            parts_->add(scene, object);
        }
    }
    parts_->maker.forgetUnused();
}

render::RenderFrame SceneView::frame(const Moment& moment, const ViewOptions& options)
{
    const bool varies = moment.frame && moment.frame->runScene;
    render::RenderFrame frame =
        varies ? parts_->informed(parts_->variant).frame(moment, options) : ownFrame(moment, options);
    if (moment.frame && moment.frame->ghost) {
        addGhost(parts_->informed(parts_->ghost).frame({moment.frame->ghost, moment.blend}, {}).instances, frame);
    }
    return frame;
}

render::RenderFrame SceneView::ownFrame(const Moment& moment, const ViewOptions& options)
{
    parts_->follow(moment);
    const bool strained = moment.frame && options.debug.colors == BodyColors::Strain;
    parts_->redStrain = strained ? heatScale(BodyColors::Strain, *moment.frame) : 0.0f;
    render::RenderFrame frame;
    frame.instances.reserve(parts_->drawables.size());
    for (Drawable& drawable : parts_->drawables) {
        const std::size_t firstInstance = frame.instances.size();
        const std::size_t firstPlane = frame.planes.size();
        if (options.collidersOnly && !drawable.soft) {
            drawCollider(drawable, moment, parts_->library, frame);
        } else {
            parts_->draw(drawable, moment, frame);
        }
        const bool selected = parts_->isWithin(*drawable.object, options.selection);
        const bool hovered = parts_->isWithin(*drawable.object, options.hovered);
        const bool recolored = drawable.dynamic && options.debug.colors != BodyColors::Own;
        const BodyFrame* body = recolored ? drawable.mount.bodyAt(moment) : nullptr;
        for (std::size_t i = firstInstance; i < frame.instances.size(); ++i) {
            render::Instance& instance = frame.instances[i];
            instance.selected = selected;
            instance.hovered = hovered;
            if (body != nullptr) {
                instance.color = debugColor(instance.color, body->state, *moment.frame, options.debug.colors);
            }
        }
        if (frame.planes.size() > firstPlane) {
            frame.planes.back().selected = selected;
        }
    }
    for (const Drawable& shot : parts_->shots) {
        if (shot.mount.bodyAt(moment) != nullptr) {
            parts_->draw(shot, moment, frame);
        }
    }
    parts_->addLights(moment, frame);
    parts_->addParticles(moment, frame);
    frame.grid = options.gizmos;
    drawDebug(parts_->drawables, moment, options, parts_->library, frame);
    return frame;
}

void SceneView::expectShot(const scene::Object& shot)
{
    // Twice as many as a run keeps, since the run may be behind.
    if (parts_->shots.size() >= 2 * Shoot::kMostKept) {
        parts_->shots.pop_front();
    }
    parts_->lookUpKeys(parts_->shots.emplace_back(parts_->makeAlone(shot)));
}

} // namespace tumble::engine
