#include "core/exchange/gltf_joint_reader.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace tumble::exchange {
namespace {

using scene::JointType;

constexpr float kNoPlay = 1e-5f;     // m or rad
constexpr float kMisaligned = 2e-3f; // likewise
constexpr float kUnbounded = 1e9f;
constexpr const char* kApproximated = "limits that match no kind of joint, which became the nearest kind";

struct Range {
    float low = -kInfinity;
    float high = kInfinity;

    bool locked() const { return high - low <= kNoPlay; }
    bool bounded() const { return low > -kUnbounded || high < kUnbounded; }
    void narrow(const Range& other) { *this = {std::max(low, other.low), std::min(high, other.high)}; }
};

using Ranges = std::array<Range, 3>;

std::vector<int> looseAxes(const Ranges& ranges)
{
    std::vector<int> axes{0, 1, 2};
    std::erase_if(axes, [&](int axis) { return ranges[axis].locked(); });
    return axes;
}

/// What all of a joint's limits leave free.
struct Freedom {
    struct Cone {
        int axis = 0;
        float swing = 0.0f;
    };

    struct Spring {
        float length = 0.0f;
        float stiffness = 0.0f;
        float damping = 0.0f;
    };

    Ranges slides{};
    Ranges turns{};
    std::optional<Range> distance{};
    std::optional<Cone> cone{};
    std::optional<Spring> spring{};
    bool soft = false;    // some other limit has a stiffness
    bool inexact = false; // some limit is not quite any of the above

    void add(const Entry& limit)
    {
        const bool linear = static_cast<bool>(limit["linearAxes"]);
        std::set<int> axes;
        for (const Entry& axis : limit[linear ? "linearAxes" : "angularAxes"].required().items()) {
            axes.insert(static_cast<int>(axis.index(3).value_or(0)));
        }
        Range range{limit["min"].number().value_or(-kInfinity), limit["max"].number().value_or(kInfinity)};
        if (range.low > range.high) {
            limit.refuse("min is more than max");
        }
        if (axes.size() > 1) { // then it bounds a distance or an angle, which has no sign
            range = {std::max(range.low, 0.0f), std::max(range.high, 0.0f)};
        }
        const std::optional<float> stiffness = limit["stiffness"].amount();
        if (linear && axes.size() == 3 && stiffness && range.locked()) {
            spring = Spring{range.high, *stiffness, limit["damping"].amount().value_or(0.0f)};
            return;
        }
        soft = soft || stiffness;
        if (linear && axes.size() == 3 && range.high > kNoPlay) {
            (distance = distance.value_or(range))->narrow(range);
        } else if (!linear && axes.size() == 2 && range.high > kNoPlay) {
            cone = Cone{3 - *axes.begin() - *axes.rbegin(), range.high};
            inexact = inexact || range.low > kNoPlay;
        } else {
            inexact = inexact || (axes.size() > 1 && range.high > kNoPlay);
            for (const int axis : axes) {
                (linear ? slides : turns)[axis].narrow(axes.size() > 1 ? Range{-range.high, range.high} : range);
            }
        }
    }
};

class JointReader {
public:
    JointReader(Level& level, Omissions& omissions, std::uint32_t own, std::uint32_t connected)
        : level_(level), omissions_(omissions), object_(*level.nodes()[own].object),
          frame_(level.nodes()[own].placement),
          relative_(frame_.pose.inverse() * level.nodes()[connected].placement.pose), own_(endAt(own)),
          connected_(endAt(connected))
    {
    }

    void read(const Entry& definition, bool collide)
    {
        if ((!own_.moves && !connected_.moves) || own_.id == connected_.id) {
            note("joints that hold no body to anything else");
            return;
        }
        Freedom freedom;
        for (const Entry& limit : definition["limits"].items()) {
            freedom.add(limit);
        }
        joint_ = {.a = a().id, .b = b().id, .collide = collide};
        if (!chooseKind(freedom)) {
            note("joints that leave more than one direction free");
            return;
        }
        if (freedom.inexact) {
            note(kApproximated);
        }
        if (freedom.soft) {
            note("the softness of limits");
        }
        for (const Entry& drive : definition["drives"].items()) {
            readDrive(drive);
        }
        object_.joint = joint_;
    }

private:
    struct End {
        std::string id{}; // empty: the world
        bool moves = false;
        scene::Placement placement{};
        Vec3 anchor{0.0f}; // in the world
    };

    /// The nearest body above the node, else the nearest collider, which the joint then keeps from colliding.
    End endAt(std::uint32_t start) const
    {
        End end{.placement = frame_, .anchor = level_.nodes()[start].placement.pose.position};
        for (std::optional number = start; number && !end.moves; number = level_.nodes()[*number].parent) {
            const Level::Node& node = level_.nodes()[*number];
            const scene::Object* object = node.object;
            if (object != nullptr &&
                (object->body || (end.id.empty() && object->shape && !object->shape->isOnlyDrawn()))) {
                end = {object->id, object->body.has_value(), node.placement, end.anchor};
            }
        }
        return end;
    }

    // glTF measures the connected node against the joint's own, as a scene measures a against b. When the two must
    // change places, because a cannot be the world, reversing the axis keeps every sign.
    const End& a() const { return connected_.moves ? connected_ : own_; }
    const End& b() const { return connected_.moves ? own_ : connected_; }

    Vec3 inObject(Vec3 direction) const
    {
        const Vec3 local = glm::normalize(glm::inverse(frame_.stretch) * direction);
        return (connected_.moves ? local : -local) + 0.0f;
    }

    void note(const std::string& what) const { omissions_.add(what, object_.id); }

    bool chooseKind(Freedom& freedom)
    {
        const std::vector<int> slides = looseAxes(freedom.slides);
        const std::vector<int> turns = looseAxes(freedom.turns);
        if (slides.size() > 1) {
            const auto binds = [](const Ranges& ranges) { return std::ranges::any_of(ranges, &Range::bounded); };
            freedom.inexact = freedom.inexact || freedom.cone || binds(freedom.slides) || binds(freedom.turns);
            if (freedom.spring && freedom.spring->length <= kNoPlay && turns.size() < 3) {
                // A hinge or a weld that gives a little.
                freedom = {.slides = {Range{0, 0}, {0, 0}, {0, 0}}, .turns = freedom.turns, .soft = true};
                return chooseKind(freedom);
            }
            makeTether(freedom);
            return freedom.distance || freedom.spring;
        }
        freedom.inexact = freedom.inexact || freedom.distance || freedom.spring;
        Vec3 gap = relative_.position;
        Quat twist = kNoRotation;
        if (slides.size() == 1) {
            freedom.inexact = freedom.inexact || !turns.empty();
            setAxis(JointType::Slider, slides[0]);
            setLimits(freedom.slides[axis_], std::exchange(gap[axis_], 0.0f), 1.0f);
        } else if (turns.size() == 1) {
            setAxis(JointType::Hinge, turns[0]);
            setLimits(freedom.turns[axis_], twistAngle(), glm::degrees(1.0f));
            twist = glm::angleAxis(twistAngle(), Mat3(1.0f)[axis_]);
        } else if (turns.empty()) {
            joint_.type = JointType::Fixed;
        } else {
            makeBallOrCone(freedom);
            twist = relative_.rotation;
        }
        const Quat askew = relative_.rotation * glm::conjugate(twist);
        if (glm::length(gap) > kMisaligned || 2.0f * glm::length(Vec3(askew.x, askew.y, askew.z)) > kMisaligned) {
            note("the pull on joints whose two frames start apart; they are held as placed");
        }
        return true;
    }

    void makeTether(const Freedom& freedom)
    {
        joint_.type = freedom.spring ? JointType::Spring : JointType::Distance;
        joint_.anchorA = a().placement.toLocal(a().anchor) + 0.0f;
        joint_.anchorB = b().placement.toLocal(b().anchor) + 0.0f;
        if (freedom.spring) {
            joint_.length = freedom.spring->length;
            joint_.stiffness = freedom.spring->stiffness;
            joint_.damping = freedom.spring->damping;
        }
        if (freedom.distance && freedom.distance->locked() && !freedom.spring) {
            joint_.length = freedom.distance->high;
        } else if (freedom.distance) {
            joint_.limits = Vec2(freedom.distance->low, std::min(freedom.distance->high, kUnbounded));
        }
    }

    void makeBallOrCone(Freedom& freedom)
    {
        const Ranges& turns = freedom.turns;
        if (!freedom.cone && std::ranges::none_of(turns, &Range::bounded)) {
            return;
        }
        const auto width = [](const Range& range) { return range.high - range.low; };
        const auto narrowest = static_cast<int>(std::ranges::min_element(turns, {}, width) - turns.begin());
        setAxis(JointType::Cone, freedom.cone ? freedom.cone->axis : narrowest);
        float swing = 0.0f;
        for (const Range& across : {turns[(axis_ + 1) % 3], turns[(axis_ + 2) % 3]}) {
            swing = std::max({swing, -across.low, across.high});
            freedom.inexact = freedom.inexact || across.bounded();
        }
        joint_.swing = std::min(glm::degrees(freedom.cone ? std::min(freedom.cone->swing, swing) : swing), 180.0f);
        setLimits(turns[axis_], twistAngle(), glm::degrees(1.0f));
        if (const Vec3 leaning = inObject(relative_.rotation * Mat3(1.0f)[axis_]);
            glm::distance(leaning, joint_.axis) > kNoPlay) {
            joint_.axisB = connected_.moves ? std::exchange(joint_.axis, leaning) : leaning;
        }
    }

    void setAxis(JointType type, int axis)
    {
        joint_.type = type;
        axis_ = axis;
        joint_.axis = inObject(Mat3(1.0f)[axis]);
    }

    float twistAngle() const
    {
        const Quat turn = relative_.rotation.w < 0.0f ? -relative_.rotation : relative_.rotation;
        return 2.0f * std::atan2(Vec3(turn.x, turn.y, turn.z)[axis_], turn.w);
    }

    /// A scene's limits count from where the joint is placed.
    void setLimits(const Range& range, float placed, float factor)
    {
        if (range.bounded()) {
            const Vec2 limits = Vec2(range.low, range.high) - (std::abs(placed) > kNoPlay ? placed : 0.0f);
            joint_.limits = glm::clamp(factor * limits, -kUnbounded, kUnbounded);
        }
    }

    void readDrive(const Entry& drive)
    {
        const bool slider = joint_.type == JointType::Slider;
        const bool linear = drive["type"].required().text() == "linear";
        if (static_cast<int>(drive["axis"].required().index(3).value_or(0)) != axis_ || linear != slider) {
            note("drives on any axis but that of a hinge, a slider or a cone");
            return;
        }
        const bool perMass = drive["mode"].text() == "acceleration";
        const float speed = drive["velocityTarget"].number().value_or(0.0f);
        const float stiffness = drive["stiffness"].amount().value_or(0.0f);
        const float damping = drive["damping"].amount().value_or(0.0f);
        const float most = std::min(drive["maxForce"].amount().value_or(kUnbounded), kUnbounded);
        if (slider && !perMass && speed == 0.0f && (stiffness > 0.0f || most == kUnbounded)) {
            addSpring(drive["positionTarget"].number().value_or(0.0f), stiffness, damping);
            if (most < kUnbounded) {
                note("the force limit of a drive that is a spring");
            }
            return;
        }
        if (stiffness > 0.0f) {
            note("drives toward a position, but for a slider's in force mode");
        }
        if (damping == 0.0f || (speed == 0.0f && (stiffness > 0.0f || (perMass && most == kUnbounded)))) {
            return;
        }
        // A motor pulls with all its force until it is up to speed, where a drive eases off on the way.
        const float stalled = perMass ? most : damping * (speed != 0.0f ? std::abs(speed) : 1.0f);
        joint_.motor = scene::Motor{speed, std::min(most, stalled)};
        if (perMass || stalled < most) {
            note("the easing off of drives, which became motors of constant force");
        }
    }

    /// A spring along a slider's axis, anchored so far back that its length never passes through zero.
    void addSpring(float target, float stiffness, float damping)
    {
        const float back = 10.0f + 2.0f * (std::abs(target) + glm::length(relative_.position));
        End own = own_;
        own.anchor -= back * (frame_.pose.rotation * Mat3(1.0f)[axis_]);
        const auto [first, second] = connected_.moves ? std::pair(connected_, own) : std::pair(own, connected_);
        level_.addChild(object_, "spring").joint = {.type = JointType::Spring,
                                                    .a = first.id,
                                                    .b = second.id,
                                                    .anchorA = first.placement.toLocal(first.anchor),
                                                    .anchorB = second.placement.toLocal(second.anchor),
                                                    .length = back + target,
                                                    .stiffness = stiffness,
                                                    .damping = damping,
                                                    .collide = joint_.collide};
    }

    Level& level_;
    Omissions& omissions_;
    scene::Object& object_;
    scene::Placement frame_;
    Pose relative_; // the connected node in the joint's own
    End own_;
    End connected_;
    scene::Joint joint_;
    int axis_ = -1; // of the frames; none for a kind that has no axis
};

} // namespace

void readJoints(const Entry& file, Level& level, Omissions& omissions)
{
    const Entry nodes = file["nodes"];
    for (const std::uint32_t number : level.shown()) {
        const Entry joint = nodes.item(number)["extensions"][kRigidBodies]["joint"];
        const auto connected = joint ? joint["connectedNode"].required().index(nodes.size()) : std::nullopt;
        if (!connected) {
            continue;
        }
        const Entry definition = joint["joint"].required().in(file["extensions"][kRigidBodies]["physicsJoints"]);
        JointReader(level, omissions, number, *connected).read(definition, joint["enableCollision"].flag());
        // A node that only marks the other frame has done its work.
        const scene::Object* marker = level.nodes()[*connected].object;
        if (marker != nullptr && !marker->isSomething() && level.tree().nodes[*connected].children.empty() &&
            !nodes.item(*connected)["extensions"][kRigidBodies]) {
            level.drop(*marker);
        }
    }
}

} // namespace tumble::exchange
