#include "core/engine/keep_poses.h"
#include "editor/document/text.h"
#include "editor/tools/aiming.h"
#include "editor/tools/tools.h"

namespace tumble::editor {
namespace {

/// Speeds follow the size of things as they do on Earth, whatever the scene's gravity.
float speedToRise(float height)
{
    return std::sqrt(2.0f * 9.81f * height);
}

/// Plays, if the scene does not yet, with the commands before the next step.
void playWith(Workspace& workspace, const std::vector<engine::Command>& commands)
{
    workspace.simulation().play(workspace.scene(), commands);
    workspace.play();
}

class GrabDrag final : public Drag {
public:
    GrabDrag(Workspace& workspace, const Pointer& press, engine::Pick pick)
        : workspace_(workspace), pick_(std::move(pick)), facing_(press.lens.back()), target_(pick_.position)
    {
        playWith(workspace, {command()});
    }

    ~GrabDrag() override { workspace_.simulation().send(engine::Release{}); }

    void update(const Pointer& pointer) override
    {
        target_ = pointer.ray().meet(pick_.position, facing_).value_or(target_);
        workspace_.simulation().send(command());
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (const std::optional<Vec3> held = Spot(pick_).at(workspace_, pointer.moment)) {
            overlay.line({*held, target_}, kActiveColor);
            overlay.knob(*held, kActiveColor, 4.0f);
        }
    }

private:
    /// Aimed high by the spring's sag, which is more than the height of a small scene.
    engine::Grab command() const
    {
        const Vec3 sag = workspace_.scene().world().gravity / (engine::Grab::kFrequency * engine::Grab::kFrequency);
        return {pick_.id, pick_.localPoint, target_ - sag};
    }

    Workspace& workspace_;
    engine::Pick pick_;
    Vec3 facing_;
    Vec3 target_;
};

class GrabPointDrag final : public Drag {
public:
    GrabPointDrag(Workspace& workspace, const Pointer& press, const engine::Pick& pick)
        : workspace_(workspace), grip_(pick.position), facing_(press.lens.back()), command_{pick.id, *pick.point, grip_}
    {
        playWith(workspace, {command_});
    }

    ~GrabPointDrag() override { workspace_.simulation().send(engine::Release{}); }

    void update(const Pointer& pointer) override
    {
        command_.target = pointer.ray().meet(grip_, facing_).value_or(command_.target);
        workspace_.simulation().send(command_);
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        const std::vector<Vec3> points = workspace_.view().pointsOf(pointer.moment, command_.id);
        if (command_.point < points.size()) {
            overlay.line({points[command_.point], command_.target}, kActiveColor);
            overlay.knob(points[command_.point], kActiveColor, 4.0f);
        }
    }

private:
    Workspace& workspace_;
    Vec3 grip_;
    Vec3 facing_;
    engine::GrabPoint command_;
};

/// A figure or a car flies as a whole. Of what is joined to something fixed, only the one body is thrown.
std::vector<std::string> thrownWith(const Workspace& workspace, const std::string& body)
{
    const engine::SimFramePtr frame = workspace.moment().frame;
    std::vector<std::string> all = engine::assemblyOf(workspace.scene(), frame.get(), {body});
    return engine::isLoose(workspace.scene(), frame.get(), all) ? all : std::vector{body};
}

/// Holds a body while an arrow is drawn from it. Thrown straight up on Earth, it rises by the arrow's length.
class ThrowDrag final : public Drag {
public:
    ThrowDrag(Workspace& workspace, const Pointer& press, const engine::Pick& pick)
        : workspace_(workspace), body_(pick.bodyId), bodies_(thrownWith(workspace, body_)), grip_(pick.position),
          stopped_(workspace.runState() == engine::RunState::Stopped)
    {
        // The plane is upright, so that a throw to the side does not go toward the viewer or into the floor.
        const Vec3 back = press.lens.back();
        facing_ = back.y * back.y > 0.8f ? kUp : drawnToAxis(glm::normalize(back * Vec3(1.0f, 0.0f, 1.0f)));
        hold();
    }

    ~ThrowDrag() override
    {
        if (held_) {
            workspace_.simulation().send(engine::LetGo{bodies_});
        }
    }

    void update(const Pointer& pointer) override
    {
        hold();
        arrow_ = pointer.ray().meet(grip_, facing_).value_or(grip_ + arrow_) - grip_;
        enter(speedToRise(glm::length(arrow_)));
    }

    std::optional<std::string> unit() const override { return "m/s"; }

    bool enter(float speed) override
    {
        velocity_ = speed * normalizeOr(arrow_, kUp);
        return true;
    }

    bool click() override { return false; }

    void finish() override
    {
        // Before a run, the throw is part of the scene, so that it can be played again.
        const auto isLocked = [this](const std::string& id) { return workspace_.scene().isLocked(id); };
        if (stopped_ && std::ranges::none_of(bodies_, isLocked)) {
            velocity_ = tidy(velocity_, 0.1f);
            std::vector<Assignment> velocities;
            velocities.reserve(bodies_.size());
            for (const std::string& id : bodies_) {
                velocities.push_back({id + ".body.velocity", velocity_});
            }
            workspace_.setValues(velocities);
        }
        std::vector<engine::Command> commands;
        if (std::exchange(held_, false)) {
            commands.emplace_back(engine::LetGo{bodies_});
        }
        for (const std::string& id : bodies_) {
            commands.emplace_back(engine::Throw{id, velocity_});
        }
        playWith(workspace_, commands);
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        const std::optional<Vec3> start = Spot(body_, Vec3(0.0f)).at(workspace_, pointer.moment);
        const float speed = glm::length(velocity_);
        if (!start || speed == 0.0f) {
            return;
        }
        constexpr int kPoints = 40;
        const Vec3 gravity = workspace_.scene().world().gravity;
        const float duration = 2.0f * speed / std::max(glm::length(gravity), 1.0f);
        std::vector<Vec3> flight;
        for (int i = 0; i <= kPoints && (i < 2 || flight.back().y >= std::min(start->y, 0.0f)); ++i) {
            const float time = duration * static_cast<float>(i) / kPoints;
            flight.push_back(*start + time * velocity_ + 0.5f * time * time * gravity);
        }
        overlay.line(flight, kPlainColor, 1.5f, true);
        overlay.arrow(*start, *start + arrow_, kActiveColor);
        overlay.label(*start + arrow_,
                      QString("%1 m/s at %2")
                          .arg(fixed(speed, 1), angleText(std::asin(std::clamp(velocity_.y / speed, -1.0f, 1.0f)))));
    }

private:
    /// Not when paused, since a throw in the past that is taken back must start no branch.
    void hold()
    {
        if (workspace_.runState() == engine::RunState::Playing && !std::exchange(held_, true)) {
            workspace_.simulation().send(engine::Hold{bodies_});
        }
    }

    Workspace& workspace_;
    std::string body_;
    std::vector<std::string> bodies_; // that one among them
    Vec3 grip_;
    Vec3 facing_{0.0f};
    bool stopped_;
    bool held_ = false;
    Vec3 arrow_{0.0f};
    Vec3 velocity_{0.0f};
};

/// A tool for what can move. It changes the run and not the scene, so it reaches locked objects too.
class PushingTool : public Tool {
public:
    PushingTool(Workspace& workspace, const ToolSettings& settings, engine::Picking reach)
        : Tool(workspace, settings), reach_(reach)
    {
    }

    DragPtr press(const Pointer& pointer) override
    {
        const std::optional<engine::Pick> pick = looseAt(pointer);
        return pick ? pressOn(pointer, *pick) : nullptr;
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (const std::optional<engine::Pick> pick = looseAt(pointer)) {
            overlay.hovered = {wholeOf(*pick)};
        }
    }

protected:
    virtual DragPtr pressOn(const Pointer& pointer, const engine::Pick& pick) = 0;

private:
    std::optional<engine::Pick> looseAt(const Pointer& pointer) const
    {
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, reach_);
        return pick && (pick->dynamic || pick->point) ? pick : std::nullopt;
    }

    engine::Picking reach_;
};

class GrabTool final : public PushingTool {
public:
    using PushingTool::PushingTool;

    DragPtr pressOn(const Pointer& pointer, const engine::Pick& pick) override
    {
        return grab(workspace_, pointer, pick);
    }

    QString hint() const override { return Workspace::tr("Drag a body, cloth or rope to pull it. The scene plays."); }
};

class ThrowTool final : public PushingTool {
public:
    using PushingTool::PushingTool;

    DragPtr pressOn(const Pointer& pointer, const engine::Pick& pick) override
    {
        return std::make_unique<ThrowDrag>(workspace_, pointer, pick);
    }

    QString hint() const override
    {
        return Workspace::tr("Drag an arrow from a body, and let go to throw it.   Type meanwhile to set the speed.");
    }
};

class PokeTool final : public PushingTool {
public:
    using PushingTool::PushingTool;

    DragPtr pressOn(const Pointer& pointer, const engine::Pick& pick) override
    {
        const float speed = settings_.pokeSpeed.value_or(speedToRise(0.5f * pointer.site.size));
        const Vec3 change = (pointer.shift ? -speed : speed) * pointer.ray().direction;
        playWith(workspace_, {pick.point ? engine::Command(engine::PokePoint{pick.id, *pick.point, change})
                                         : engine::Poke{pick.id, pick.localPoint, change}});
        return nullptr;
    }

    QString hint() const override
    {
        return Workspace::tr("Click a body, cloth or rope to push that point away, with Shift to pull it.");
    }
};

class ShootTool final : public Tool {
public:
    using Tool::Tool;

    DragPtr press(const Pointer& pointer) override
    {
        const float radius = 0.5f * settings_.shotSize.value_or(0.4f * pointer.site.size);
        const float speed = settings_.shotSpeed.value_or(speedToRise(40.0f * pointer.site.size));
        const Ray ray = pointer.ray();
        const Vec3 eye = ray.meet(pointer.lens.camera.pose.position, ray.direction).value_or(ray.origin);
        const std::optional<engine::Pick> pick = pickAt(workspace_, pointer, engine::Picking::Matter);
        const Vec3 target = pick && pick->point ? pick->position : surfaceAt(workspace_, pointer).point;
        // Far enough out not to fill the picture, but short of the target.
        const Vec3 start = eye + std::min(16.0f * radius, 0.5f * glm::dot(target - eye, ray.direction)) * ray.direction;
        Vec3 velocity = speed * ray.direction;
        // Aimed high by as much as it will fall, so that it hits what was clicked.
        const float time = std::clamp(glm::dot(target - start, ray.direction) / speed, 0.0f, 2.0f);
        velocity -= 0.5f * time * workspace_.scene().world().gravity;

        // Ids that the editor makes have no "#", so nothing that is added later takes this one.
        scene::Object shot{.position = start,
                           .shape = scene::Shape{.type = scene::ShapeType::Sphere, .radius = radius},
                           .body = scene::Body{.velocity = velocity},
                           .material = scene::Material{.density = 7800.0f},
                           .look = scene::Look{.color = Vec3(0.25f, 0.27f, 0.32f)}};
        // A recording that was opened has shots of its own.
        const engine::HistoryPtr history = pointer.moment.frame ? workspace_.recorded() : nullptr;
        const auto isTaken = [&](const engine::LoggedCommand& logged) {
            const auto* earlier = std::get_if<engine::Shoot>(&logged.command);
            return earlier && earlier->shot->id == shot.id;
        };
        do {
            shot.id = "shot #" + std::to_string(++shots_);
        } while (workspace_.scene().find(shot.id) || (history && std::ranges::any_of(history->recording.log, isTaken)));
        workspace_.view().expectShot(shot);
        playWith(workspace_, {engine::Shoot{std::make_shared<const scene::Object>(std::move(shot))}});
        return nullptr;
    }

    void draw(Overlay& overlay, const Pointer& pointer) override
    {
        if (pointer.inside) {
            overlay.marks.push_back({Overlay::Mark::Kind::Ring, {pointer.at}, kActiveColor, 12.0f});
        }
    }

    QString hint() const override
    {
        return Workspace::tr("Click to shoot a steel ball. The balls go when the run stops.");
    }

private:
    int shots_ = 0;
};

} // namespace

DragPtr grab(Workspace& workspace, const Pointer& press, const engine::Pick& pick)
{
    if (pick.point) {
        return std::make_unique<GrabPointDrag>(workspace, press, pick);
    }
    return std::make_unique<GrabDrag>(workspace, press, pick);
}

ToolPtr makeGrabTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<GrabTool>(workspace, settings, engine::Picking::Matter);
}

ToolPtr makeThrowTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<ThrowTool>(workspace, settings, engine::Picking::Bodies);
}

ToolPtr makePokeTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<PokeTool>(workspace, settings, engine::Picking::Matter);
}

ToolPtr makeShootTool(Workspace& workspace, const ToolSettings& settings)
{
    return std::make_unique<ShootTool>(workspace, settings);
}

} // namespace tumble::editor
