#include "core/engine/scene_view.h"
#include "core/engine/time/recording_file.h"
#include "core/engine/time/timeline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/property_path.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <random>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const std::string kScene = R"({"id": "floor", "shape": {"type": "plane"}},
    {"id": "cart", "position": [0, 1, 0], "shape": {"type": "box"}, "body": {}, "children": [
        {"id": "mast", "position": [0, 1, 0], "shape": {"type": "capsule"}, "children": [
            {"id": "top", "position": [0, 1, 0], "shape": {"type": "cone"}}]}]},
    {"id": "ball", "position": [2, 1, 0], "shape": {"type": "sphere"}, "body": {}},
    {"id": "post", "position": [4, 1, 0], "shape": {"type": "cylinder"}},
    {"id": "tow", "position": [1, 1, 0], "joint": {"type": "ball", "a": "ball", "b": "mast"}},
    {"id": "tether", "joint": {"type": "spring", "a": "ball", "b": "post"}})";

/// Makes edits at random, many of which the document refuses.
class Monkey {
public:
    explicit Monkey(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }

    Result<scene::Edit> edit(const scene::Scene& scene)
    {
        static const std::array kAssignments{
            "body={}",           "body=null",         "body.type=static",   "body.type=kinematic",
            "body.type=dynamic", "body.mass=5",       "shape=null",         "shape.type=box",
            "shape.type=plane",  "shape.sensor=true", "position.x=3",       "rotation.z=40",
            "scale=-1,2,1",      "material=ice",      "joint=null",         "joint.type=hinge",
            "joint.b=top",       "joint.a=cart",      "joint.breakForce=1", R"(joint={"type": "fixed", "a": "ball"})"};
        const std::vector<scene::ObjectPtr> objects = scene.objects();
        const std::string id = objects.empty() ? "" : objects[below(objects.size())]->id;
        switch (objects.empty() ? 0 : below(8)) {
        case 0:
            return scene::addObjects(scene, {{.id = scene.freeId("new"),
                                              .parent = below(2) == 0 ? id : "",
                                              .position = {0.0f, 3.0f, 0.0f},
                                              .shape = scene::Shape{}}});
        case 1: return scene::removeObjects(scene, {id});
        case 2: return scene::moveObjects(scene, {id}, below(3) == 0 ? "" : objects[below(objects.size())]->id);
        default: return scene::editFromAssignment(scene, id + "." + kAssignments[below(kAssignments.size())]);
        }
    }

private:
    std::mt19937 random_;
};

/// Which bodies there are, of which parts and how heavy, and which of them each joint holds.
QStringList makeUp(const Simulation& simulation)
{
    const SceneBinding& binding = simulation.binding();
    const auto name = [&](std::uint64_t key) { return QString::fromStdString(binding.roster().ids[key]); };
    const auto bodyName = [&](physics::BodyId id) {
        return simulation.world().contains(id) ? name(simulation.world().state(id).tag) : "-";
    };
    QStringList lines{QString::number(simulation.world().statistics().bodies)};
    for (const auto& [key, body] : binding.bodies()) {
        lines << bodyName(body.id) + " weighs " + QString::number(simulation.world().state(body.id).mass, 'g', 4);
        for (const physics::ColliderDef& collider : body.def.colliders) {
            lines << name(key) + " holds " + name(collider.tag) + " with friction " +
                         QString::number(collider.material.friction);
        }
    }
    for (const auto& [key, joint] : binding.joints()) {
        const bool accounted =
            simulation.world().contains(joint.id) || SceneBinding::stateOf(joint, simulation.world()).broken;
        lines << name(key) + (accounted ? " joins " : " lost ") + bodyName(joint.def.a) + " " + bodyName(joint.def.b);
    }
    lines.sort();
    return lines;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void afterAnyEditsAndUndosARunIsMadeUpLikeAFreshOne()
    {
        ShapeLibrary library;
        int taken = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            Monkey monkey(seed);
            scene::Document document = documentOf(kScene);
            Run run(document);
            SceneView view(library);
            view.reset(document.scene());
            std::vector<scene::Edit> done;
            for (int turn = 0; turn < 60; ++turn) {
                const bool undo = !done.empty() && monkey.below(3) == 0;
                const Result<scene::Edit> edit = undo ? done.back().inverse() : monkey.edit(document.scene());
                const Result<scene::ChangeSet> changes = edit ? applyChecked(document, *edit, library) : edit.error();
                QVERIFY(changes || !undo);
                if (!changes) {
                    continue;
                }
                ++taken;
                undo ? done.pop_back() : done.push_back(*edit);
                run.apply(*edit);
                view.update(document.scene(), *changes);
                run.advance(0.05);
                Run fresh(document);
                QCOMPARE(makeUp(*run), makeUp(*fresh));
                SceneView freshView(library);
                freshView.reset(document.scene());
                const Moment moment{std::make_shared<const SimFrame>(run->frame())};
                QCOMPARE(view.frame(moment).instances.size(), freshView.frame(moment).instances.size());
                QVERIFY(view.bounds(moment).min == freshView.bounds(moment).min);
            }
        }
        QVERIFY(taken > 1000);
    }

    void afterAnyEditsUndosAndRewindsARecordingsFileReplaysToTheSameBits()
    {
        ShapeLibrary library;
        const Scratch scratch;
        for (unsigned seed = 0; seed < 30; ++seed) {
            Monkey monkey(seed);
            scene::Document document = documentOf(kScene);
            const auto timeline = must(Timeline::start(document.scene(), library, {.threads = 1}, 1 << 20));
            std::vector<scene::Edit> done;
            for (int turn = 0; turn < 50; ++turn) {
                const bool undo = !done.empty() && monkey.below(3) == 0;
                const Result<scene::Edit> edit = undo ? done.back().inverse() : monkey.edit(document.scene());
                if (edit && applyChecked(document, *edit, library)) {
                    undo ? done.pop_back() : done.push_back(*edit);
                    must(timeline->apply(*edit));
                }
                for (std::size_t steps = monkey.below(9); steps > 0; --steps) {
                    must(timeline->step());
                }
                if (monkey.below(8) == 0) {
                    must(timeline->seek(timeline->simulation().steps() - static_cast<std::int64_t>(monkey.below(30))));
                }
            }
            const std::int64_t end = timeline->recording().lastStep();
            must(timeline->seek(end));
            QVERIFY(scene::matchScene(timeline->simulation().scene(), document.scene()).changesNothing());
            must(saveRecording(timeline->recording(), scratch.path("run")));
            const LoadedRecording loaded = must(loadRecording(scratch.path("run"), scratch.path()));
            const auto replay = must(Timeline::open(loaded.recording, library, {.threads = 2}, 0));
            must(replay->seek(end));
            QCOMPARE(replay->simulation().hash(), timeline->simulation().hash());
            QVERIFY(!replay->departure() && !timeline->departure());
        }
    }
};

TUMBLE_TEST(MonkeyTest)
#include "monkey_test.moc"
