#include "editor/lab/probe_marks.h"

#include "editor/document/text.h"

namespace tumble::editor {
namespace {

using physics::Cause;

constexpr float kWeightPixels = 80.0f;
constexpr float kLongestPixels = 190.0f;
constexpr float kSecondsAhead = 0.3f;        // a velocity's arrow reaches where the body would be by then
constexpr std::int64_t kLongestTrail = 3600; // steps
constexpr int kMostImages = 100;

std::pair<QString, Vec3> lookOf(const physics::Force& force, const scene::Scene& scene, const engine::SimFrame& frame)
{
    const auto other = [&] {
        const scene::ObjectPtr object = scene.find(frame.idOf(force.tag));
        return toQt(object ? object->label() : frame.idOf(force.tag));
    };
    switch (force.cause) {
    case Cause::Weight: return {QObject::tr("Weight"), {0.95f, 0.3f, 0.28f}};
    case Cause::Contact: return {QObject::tr("Normal, %1").arg(other()), {0.3f, 0.62f, 1.0f}};
    case Cause::Friction: return {QObject::tr("Friction, %1").arg(other()), {1.0f, 0.62f, 0.15f}};
    case Cause::Joint: return {other(), {0.72f, 0.5f, 1.0f}};
    case Cause::Field: return {QObject::tr("Fields"), {1.0f, 0.5f, 0.78f}};
    case Cause::Fluid: return {QObject::tr("Fluid"), {0.2f, 0.85f, 0.9f}};
    case Cause::Soft: return {QObject::tr("Cloth and rope"), {0.85f, 0.7f, 0.5f}};
    case Cause::Damping: return {QObject::tr("Damping"), Vec3(0.75f)};
    default: return {QObject::tr("Hand"), kActiveColor};
    }
}

void addForces(const std::vector<physics::Force>& forces, const Pose& shift, const scene::Scene& scene,
               const Pointer& pointer, Overlay& overlay)
{
    float reference = 0.0f; // the force that is as long as a weight
    for (const physics::Force& each : forces) {
        const float share = each.cause == Cause::Weight ? 1.0f : kWeightPixels / kLongestPixels;
        reference = std::max(reference, share * glm::length(each.force));
    }
    for (const physics::Force& each : forces) {
        if (const float size = glm::length(each.force); size > 2e-3f * reference) {
            const auto [name, color] = lookOf(each, scene, *pointer.moment.frame);
            const Vec3 from = shift.toWorld(each.point);
            const Vec3 to = from + kWeightPixels * pointer.lens.pixelAt(from) / reference * each.force;
            overlay.arrow(from, to, color);
            overlay.caption(from, to, name + "  " + measure(size, "N"), color);
        }
    }
}

/// An object's recorded poses.
class Track {
public:
    Track(const engine::Recording& recording, const std::string& id)
    {
        std::ranges::transform(engine::posePaths(id), series_.begin(),
                               [&](const std::string& path) { return recording.find(path); });
    }

    std::optional<Pose> at(std::int64_t step) const
    {
        std::array<float, 7> v{};
        for (std::size_t i = 0; i < v.size(); ++i) {
            const engine::Series* values = series_.at(i);
            if (!values || step >= std::ssize(*values) || std::isnan((*values)[step])) {
                return std::nullopt;
            }
            v.at(i) = static_cast<float>((*values)[step]);
        }
        return Pose{{v[0], v[1], v[2]}, Quat(v[6], v[3], v[4], v[5])};
    }

private:
    std::array<const engine::Series*, 7> series_{};
};

void addTrail(const Track& track, std::int64_t now, Vec3 end, render::RenderFrame& frame)
{
    for (std::int64_t step = now - 1; step >= std::max<std::int64_t>(now - kLongestTrail, 0); --step) {
        const std::optional<Pose> pose = track.at(step);
        if (!pose) {
            return;
        }
        if (pose->position != end) {
            frame.lines.push_back({pose->position, end, {1.0f, 0.42f, 0.1f, 1.0f}, 2.2f});
            end = pose->position;
        }
    }
}

} // namespace

void addProbeArrows(const scene::Scene& scene, const Pointer& pointer, Overlay& overlay)
{
    const engine::SimFrame* frame = pointer.moment.frame.get();
    for (const std::string& id : scene.probed()) {
        const scene::ObjectPtr carrier = frame && !scene.isHidden(id) ? engine::carrierOf(scene, id) : nullptr;
        const engine::BodyFrame* body = carrier ? frame->body(frame->roster->keyOf(carrier->id)) : nullptr;
        if (!body) {
            continue;
        }
        // The picture lies between two steps.
        const Pose shift = engine::drawnPose(scene, pointer.moment, carrier->id) * body->state.pose.inverse();
        const scene::Probe& probe = *scene.find(id)->probe;
        if (const auto forces = frame->forces.find(id); probe.forces && forces != frame->forces.end()) {
            addForces(forces->second, shift, scene, pointer, overlay);
        }
        const engine::Motion motion = *frame->motion(scene, id);
        if (const float speed = glm::length(motion.velocity); probe.velocity && speed > 1e-3f) {
            const Vec3 color(0.3f, 0.85f, 0.4f);
            const Vec3 from = shift.toWorld(carrier->id == id ? body->state.centerOfMass : motion.pose.position);
            const Vec3 to =
                from + std::min(kSecondsAhead, kLongestPixels * pointer.lens.pixelAt(from) / speed) * motion.velocity;
            overlay.arrow(from, to, color);
            overlay.caption(from, to, measure(speed, "m/s"), color);
        }
    }
}

void addProbeTraces(const scene::Scene& scene, engine::SceneView& view, const engine::HistoryPtr& history,
                    const engine::Moment& moment, render::RenderFrame& frame)
{
    for (const std::string& id : scene.probed()) {
        const scene::Probe& probe = *scene.find(id)->probe;
        if (!history || !moment.frame || (!probe.trail && !probe.strobe) || scene.isHidden(id)) {
            continue;
        }
        const Track track(history->recording, id);
        const Pose drawn = engine::drawnPose(scene, moment, id);
        if (probe.trail) {
            addTrail(track, moment.frame->steps, drawn.position, frame);
        }
        if (!probe.strobe) {
            continue;
        }
        const std::vector<render::Instance> pieces = view.instancesOf(moment, {id});
        const auto last = static_cast<std::int64_t>(moment.frame->time / *probe.strobe + 1e-4);
        Pose later = drawn;
        for (std::int64_t flash = last; flash >= std::max<std::int64_t>(last - kMostImages, 0); --flash) {
            const std::optional<Pose> pose =
                track.at(history->recording.stepNear(static_cast<double>(flash) * *probe.strobe));
            if (!pose || std::exchange(later, *pose) == *pose) {
                continue;
            }
            for (render::Instance piece : pieces) {
                piece.transform = (*pose * drawn.inverse()).matrix() * piece.transform;
                piece.finish.opacity *= 0.45f;
                frame.instances.push_back(std::move(piece));
            }
        }
    }
}

} // namespace tumble::editor
