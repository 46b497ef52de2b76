#include "core/engine/scene_view.h"

#include "core/assets/triangle_tree.h"
#include "core/engine/debug_drawing.h"
#include "core/engine/joint_drawing.h"
#include "core/engine/plan.h"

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

struct RayHit {
    float distance = kInfinity;
    Vec3 normal{0.0f};
};

RayHit castAt(const render::Instance& instance, Vec3 origin, Vec3 direction)
{
    const render::Mesh& mesh = *instance.mesh;
    const Aabb box = mesh.bounds.transformed(Mat3(instance.transform), Vec3(instance.transform[3]));
    if (lengthSquared(glm::cross(box.center() - origin, direction)) > 0.25f * lengthSquared(box.size())) {
        return {};
    }
    const Mat4 inverse = glm::inverse(instance.transform);
    const Vec3 localOrigin(inverse * Vec4(origin, 1.0f));
    const Vec3 localDirection = Mat3(inverse) * direction;
    RayHit hit;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const assets::Corners corners{mesh.vertices[mesh.indices[i]].position,
                                      mesh.vertices[mesh.indices[i + 1]].position,
                                      mesh.vertices[mesh.indices[i + 2]].position};
        if (const float distance = assets::rayDistance(corners, localOrigin, localDirection); distance < hit.distance) {
            const Vec3 normal = normalizeOr(glm::transpose(Mat3(inverse)) * assets::areaVector(corners), -direction);
            const bool facing = glm::dot(normal, direction) < 0.0f;
            hit = facing || mesh.twoSided ? RayHit{distance, facing ? normal : -normal} : hit;
        }
    }
    return hit;
}

RayHit castAt(const render::GroundPlane& plane, Vec3 origin, Vec3 direction)
{
    const Vec3 up = plane.pose.rotation * Vec3(0.0f, 1.0f, 0.0f);
    const float height = glm::dot(origin - plane.pose.position, up);
    const float descent = -glm::dot(direction, up);
    return height > 0.0f && descent > 0.0f ? RayHit{height / descent, up} : RayHit{};
}

} // namespace

struct SceneView::Parts {
    explicit Parts(ShapeLibrary& shapes) : library(shapes), maker(shapes), hardware(maker.sphere(), maker.cylinder()) {}

    ShapeLibrary& library;
    DrawableMaker maker;
    JointHardware hardware;
    render::MeshPtr unitBox = render::boxMesh();
    std::vector<Drawable> drawables;
    std::unordered_map<std::string, std::size_t> places; // in `drawables`
    std::shared_ptr<const Roster> roster;                // that the mounts' keys are from
    float spacing = 0.0f;
    ParticleViewPtr preview; // null when stale

    void lookUpKeys(Drawable& drawable) const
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

    void follow(const Moment& moment)
    {
        if (moment.frame && moment.frame->roster != roster) {
            roster = moment.frame->roster;
            for (Drawable& drawable : drawables) {
                lookUpKeys(drawable);
            }
        }
    }

    void remove(const std::string& id)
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

    void add(const scene::Scene& scene, const scene::ObjectPtr& object)
    {
        places[object->id] = drawables.size();
        lookUpKeys(drawables.emplace_back(maker.make(scene, object)));
        preview = object->fluid ? nullptr : preview;
    }

    bool isWithin(const scene::Object& object, const std::set<std::string>& ids) const
    {
        return !ids.empty() && (ids.contains(object.id) ||
                                (!object.parent.empty() && isWithin(*drawables[places.at(object.parent)].object, ids)));
    }

    /// Appends the object's instances and planes.
    void draw(const Drawable& drawable, const Moment& moment, render::RenderFrame& frame) const
    {
        if (!drawable.visible() || drawable.isSensor()) {
            return;
        }
        const Pose pose = drawable.mount.poseAt(moment);
        const Mat4 matrix = pose.matrix();
        for (const render::Instance& piece : drawable.pieces) {
            frame.instances.push_back({piece.mesh, matrix * piece.transform, piece.color, piece.texture});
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

    /// What can be picked or framed of one object: what is drawn, and a waiting fluid's box.
    void drawAlone(const Drawable& drawable, const Moment& moment, render::RenderFrame& scratch) const
    {
        scratch.instances.clear();
        scratch.planes.clear();
        draw(drawable, moment, scratch);
        if (drawable.fluidBox && !moment.frame) {
            scratch.instances.push_back({unitBox, drawable.fluidBox->matrix(), Vec3(1.0f), nullptr});
        }
    }

    const ParticleViewPtr& fluidPreview()
    {
        if (!preview) {
            ParticleView view;
            for (const Drawable& drawable : drawables) {
                if (drawable.fluidBox && drawable.visible()) {
                    addPreview(*drawable.fluidBox, spacing, view);
                }
            }
            preview = std::make_shared<const ParticleView>(std::move(view));
        }
        return preview;
    }

    render::Light light(const Moment& moment) const
    {
        const Drawable* first = nullptr;
        for (const Drawable& drawable : drawables) {
            if (drawable.object->light && (first == nullptr || drawable.object->order < first->object->order)) {
                first = &drawable;
            }
        }
        if (first == nullptr) {
            return {};
        }
        const Quat rotation = (first->mount.poseAt(moment) * first->placement.pose).rotation;
        return {rotation * Vec3(0.0f, 0.0f, -1.0f), first->object->light->color, first->object->light->intensity};
    }
};

SceneView::SceneView(ShapeLibrary& library) : parts_(std::make_unique<Parts>(library)) {}

SceneView::~SceneView() = default;

void SceneView::reset(const scene::Scene& scene)
{
    parts_->drawables.clear();
    parts_->places.clear();
    parts_->maker.clear();
    parts_->preview.reset();
    parts_->spacing = scene.world().fluid.spacing;
    for (const scene::ObjectPtr& object : scene.objects()) {
        parts_->add(scene, object);
    }
}

void SceneView::update(const scene::Scene& scene, const scene::ChangeSet& changes)
{
    if (parts_->spacing != scene.world().fluid.spacing) {
        parts_->spacing = scene.world().fluid.spacing;
        parts_->preview.reset();
    }
    std::vector<std::string> ids = touchedBy(scene, changes);
    // The parts of a compound take their colour from above.
    for (const auto& [before, after] : changes.edit.objects) {
        if (before && after && before->look != after->look) {
            for (const scene::ObjectPtr& part : scene.subtree(after->id)) {
                ids.push_back(part->id);
            }
        }
    }
    for (const std::string& id : ids) {
        parts_->remove(id);
        if (const scene::ObjectPtr object = scene.find(id)) {
            parts_->add(scene, object);
        }
    }
}

render::RenderFrame SceneView::frame(const Moment& moment, const ViewOptions& options)
{
    parts_->follow(moment);
    render::RenderFrame frame;
    frame.instances.reserve(parts_->drawables.size());
    for (const Drawable& drawable : parts_->drawables) {
        const std::size_t firstInstance = frame.instances.size();
        const std::size_t firstPlane = frame.planes.size();
        parts_->draw(drawable, moment, frame);
        const bool selected = parts_->isWithin(*drawable.object, options.selection);
        const BodyFrame* body = drawable.dynamic ? drawable.mount.bodyAt(moment) : nullptr;
        for (std::size_t i = firstInstance; i < frame.instances.size(); ++i) {
            render::Instance& instance = frame.instances[i];
            instance.selected = selected;
            instance.color = body != nullptr ? debugColor(instance.color, body->state, options.debug) : instance.color;
        }
        if (frame.planes.size() > firstPlane) {
            frame.planes.back().selected = selected;
        }
    }
    frame.light = parts_->light(moment);
    frame.grid = options.gizmos;
    frame.particles = moment.frame ? moment.frame->particles : parts_->fluidPreview();
    if (frame.particles && frame.particles->count == 0) {
        frame.particles.reset();
    }
    frame.particleLag = moment.frame ? (1.0f - moment.blend) * moment.frame->dt : 0.0f;
    drawDebug(parts_->drawables, moment, options, parts_->library, frame);
    return frame;
}

std::optional<Pick> SceneView::pick(const Moment& moment, Vec3 origin, Vec3 direction)
{
    parts_->follow(moment);
    render::RenderFrame scratch;
    RayHit nearest;
    const Drawable* picked = nullptr;
    for (const Drawable& drawable : parts_->drawables) {
        const auto tryAll = [&](const auto& things) {
            for (const auto& thing : things) {
                if (const RayHit hit = castAt(thing, origin, direction); hit.distance < nearest.distance) {
                    nearest = hit;
                    picked = &drawable;
                }
            }
        };
        parts_->drawAlone(drawable, moment, scratch);
        tryAll(scratch.instances);
        tryAll(scratch.planes);
    }
    if (picked == nullptr) {
        return std::nullopt;
    }
    const Vec3 position = origin + nearest.distance * direction;
    return Pick{.id = picked->object->id,
                .bodyId = picked->hasBody ? picked->mount.carrier : std::string(),
                .dynamic = picked->dynamic,
                .position = position,
                .normal = nearest.normal,
                .localPoint = picked->mount.poseAt(moment).toLocal(position),
                .distance = nearest.distance};
}

Aabb SceneView::bounds(const Moment& moment, const std::set<std::string>& ids)
{
    parts_->follow(moment);
    render::RenderFrame scratch;
    Aabb box;
    for (const Drawable& drawable : parts_->drawables) {
        if (!ids.empty() && !parts_->isWithin(*drawable.object, ids)) {
            continue;
        }
        parts_->drawAlone(drawable, moment, scratch);
        for (const render::Instance& instance : scratch.instances) {
            box.add(instance.mesh->bounds.transformed(Mat3(instance.transform), Vec3(instance.transform[3])));
        }
        if (drawable.fluidBox && moment.frame && moment.frame->particles) {
            box.add(moment.frame->particles->bounds);
        }
    }
    return box;
}

std::optional<render::Camera> firstCamera(const scene::Scene& scene, const Moment& moment)
{
    for (const scene::ObjectPtr& object : scene.objects()) {
        if (object->camera) {
            const std::optional<Motion> motion = moment.frame ? moment.frame->motion(scene, object->id) : std::nullopt;
            return render::Camera{motion ? motion->pose : scene.placement(object->id).pose, object->camera->fov};
        }
    }
    return std::nullopt;
}

} // namespace tumble::engine
