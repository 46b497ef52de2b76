#include "core/scene/ragdoll.h"

#include "core/scene/value.h"

#include <algorithm>

// Lengths are shares of the height, and masses shares of the whole, after Winter, Biomechanics and Motor Control of
// Human Movement. Radii and ranges of motion are chosen to look right.

namespace tumble::scene {
namespace {

constexpr float kAnkle = 0.039f;
constexpr float kKnee = 0.285f;
constexpr float kHip = 0.530f;
constexpr float kShoulder = 0.818f;
constexpr float kUpperArm = 0.186f;
constexpr float kForearmAndHand = 0.146f + 0.108f;
constexpr float kFoot = 0.152f;

const Vec3 kUp(0.0f, 1.0f, 0.0f);
const Vec3 kSkin(0.87f, 0.7f, 0.54f);
const Vec3 kTrousers(0.24f, 0.29f, 0.4f);

/// So that the file and the inspector show short numbers.
template <class T>
T rounded(T value)
{
    return glm::round(value * 10'000.0f) / 10'000.0f + 0.0f;
}

Joint cone(Vec3 axis, Vec3 middle, float swing, float twist)
{
    return {.type = JointType::Cone,
            .axis = rounded(axis),
            .axisB = rounded(middle),
            .limits = Vec2(-twist, twist),
            .swing = swing};
}

Joint hinge(Vec3 axis, float low, float high)
{
    return {.type = JointType::Hinge, .axis = rounded(axis), .limits = Vec2(low, high)};
}

class Anatomy {
public:
    Anatomy(const Scene& scene, const Figure& figure)
        : scene_(scene), figure_(figure), objects_{{.id = scene.freeId("ragdoll")}},
          // Within these bounds, no two parts that may collide overlap as it stands.
          girth_(std::clamp(std::sqrt(figure.mass / 70.0f / std::pow(figure.height / 1.75f, 3.0f)), 0.8f, 1.3f))
    {
    }

    std::vector<Object> build()
    {
        const auto across = [this](const char* name, float y, float half, float radius, float mass, Vec3 color) {
            addPart(name, {half, y, 0.0f}, {-half, y, 0.0f}, radius * girth_, mass, color);
        };
        across("pelvis", 0.555f, 0.038f, 0.06f, 0.142f, kTrousers);
        across("abdomen", 0.655f, 0.028f, 0.06f, 0.139f, figure_.color);
        across("chest", 0.765f, 0.04f, 0.07f, 0.216f, figure_.color);
        addPart("head", 0.945f * kUp, 0.895f * kUp, 0.055f, 0.081f, kSkin);
        addJoint("waist", "abdomen", "pelvis", 0.605f * kUp, cone(kUp, {0.0f, 1.0f, 0.15f}, 22.0f, 15.0f));
        addJoint("spine", "chest", "abdomen", 0.705f * kUp, cone(kUp, {0.0f, 1.0f, 0.15f}, 22.0f, 20.0f));
        addJoint("neck", "head", "chest", 0.845f * kUp, cone(kUp, {0.0f, 1.0f, 0.1f}, 40.0f, 60.0f));
        for (const auto& [side, x] : {std::pair("left_", 1.0f), std::pair("right_", -1.0f)}) {
            addArm(side, x);
            addLeg(side, x);
        }
        return std::move(objects_);
    }

private:
    void addArm(const std::string& side, float x)
    {
        const Vec3 along(0.2079f * x, -0.9781f, 0.0f); // 12° out, clear of the hips
        const float radius = 0.027f * girth_;
        const Vec3 shoulder(x * (0.04f + 0.089f * girth_), kShoulder, 0.0f);
        const Vec3 elbow = shoulder + kUpperArm * along;
        addPart(side + "upper_arm", shoulder + 0.5f * radius * along, elbow - 0.5f * radius * along, radius, 0.028f,
                figure_.color);
        addPart(side + "forearm", elbow + 0.5f * radius * along, elbow + (kForearmAndHand - 0.8f * radius) * along,
                0.8f * radius, 0.022f, kSkin);
        addJoint(side + "shoulder", side + "upper_arm", "chest", shoulder, cone(along, {x, -0.3f, 0.6f}, 90.0f, 50.0f));
        addJoint(side + "elbow", side + "forearm", side + "upper_arm", elbow,
                 hinge({along.y, -along.x, 0.0f}, 0.0f, 140.0f));
    }

    void addLeg(const std::string& side, float x)
    {
        const auto at = [&](float y, float z = 0.0f) { return Vec3(0.052f * girth_ * x, y, z); };
        const float sole = 0.024f;
        const float heel = -0.04f;
        const Vec3 left(1.0f, 0.0f, 0.0f);
        addPart(side + "thigh", at(kHip - 0.025f), at(kKnee + 0.025f), 0.043f * girth_, 0.1f, kTrousers);
        addPart(side + "shank", at(kKnee - 0.02f), at(kAnkle + 0.025f), 0.032f * girth_, 0.0465f, kTrousers);
        addPart(side + "foot", at(sole, heel + kFoot - sole), at(sole, heel + sole), sole, 0.0145f, 0.5f * kTrousers);
        addJoint(side + "hip", side + "thigh", "pelvis", at(kHip), cone(-kUp, {0.25f * x, -1.0f, 0.8f}, 58.0f, 30.0f));
        addJoint(side + "knee", side + "shank", side + "thigh", at(kKnee), hinge(left, 0.0f, 135.0f));
        addJoint(side + "ankle", side + "foot", side + "shank", at(kAnkle), hinge(left, -20.0f, 45.0f));
    }

    std::string idOf(const std::string& name) const { return scene_.freeId(objects_.front().id + '_' + name); }

    /// A capsule between the centres of its caps, which lies in the XY plane or along Z.
    void addPart(const std::string& name, Vec3 top, Vec3 bottom, float radius, float mass, Vec3 color)
    {
        const Vec3 axis = top - bottom;
        const Vec3 turn(axis.z > 0.0f ? 90.0f : 0.0f, 0.0f, std::round(glm::degrees(std::atan2(-axis.x, axis.y))));
        objects_.push_back({.id = idOf(name),
                            .parent = objects_.front().id,
                            .position = rounded(0.5f * figure_.height * (top + bottom)),
                            .rotation = {turn + 0.0f},
                            .shape = Shape{.type = ShapeType::Capsule,
                                           .radius = rounded(figure_.height * radius),
                                           .length = rounded(figure_.height * glm::length(axis))},
                            // Flesh neither rolls nor swings for long.
                            .body = Body{.mass = rounded(mass * figure_.mass), .angularDamping = 1.0f},
                            .material = Material{.friction = 0.5f, .rollingResistance = 0.05f},
                            .look = Look{.color = color}});
    }

    void addJoint(const std::string& name, const std::string& part, const std::string& to, Vec3 place, Joint joint)
    {
        joint.a = idOf(part);
        joint.b = idOf(to);
        // A weak motor that holds still is the joint's friction.
        joint.motor = Motor{.maxForce = rounded(0.004f * figure_.mass * figure_.height)};
        objects_.push_back({.id = idOf(name),
                            .parent = objects_.front().id,
                            .position = rounded(figure_.height * place),
                            .joint = joint});
    }

    const Scene& scene_;
    Figure figure_;
    std::vector<Object> objects_;
    float girth_; // 1 for the proportions of 70 kg at 1.75 m
};

Error outside(const std::string& what, float least, float most, const std::string& unit)
{
    return {"a ragdoll's " + what + " must be from " + Value(least).toJson() + " to " + Value(most).toJson() + unit};
}

} // namespace

Result<std::vector<Object>> ragdollObjects(const Scene& scene, const Figure& figure)
{
    if (!(figure.height >= Figure::kLeastHeight && figure.height <= Figure::kMostHeight)) {
        return outside("height", Figure::kLeastHeight, Figure::kMostHeight, " m");
    }
    if (!(figure.mass >= Figure::kLeastMass && figure.mass <= Figure::kMostMass)) {
        return outside("mass", Figure::kLeastMass, Figure::kMostMass, " kg");
    }
    return Anatomy(scene, figure).build();
}

} // namespace tumble::scene
