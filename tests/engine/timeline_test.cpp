#include "core/engine/scene_view.h"
#include "core/engine/time/branches.h"
#include "core/engine/time/parts_file.h"
#include "core/engine/time/recording_file.h"
#include "core/scene/property_path.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

#include <random>

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace {

const SimulationOptions kOptions{.threads = 1, .particles = ParticleDevice::Cpu};

const std::string kBall = R"({"id": "ball", "shape": {"type": "sphere"}, "body": {"mass": 1}})";

const std::string kEverything = R"x({"id": "floor", "shape": {"type": "plane"}},
    {"id": "brick", "position": [0, 1, 0], "rotation": [10, 20, 30], "body": {},
     "shape": {"type": "mesh", "file": "models/brick.obj", "collider": "hull"}},
    {"id": "bob", "position": [2, 2, 0], "shape": {"type": "sphere", "radius": 0.1}, "body": {"mass": 1}},
    {"id": "pivot", "position": [1, 2, 0], "joint": {"type": "hinge", "a": "bob", "breakForce": 25}},
    {"id": "sheet", "position": [0, 2, 3], "cloth": {"size": [1, 1], "resolution": [6, 6], "pins": [[0, 0], [5, 0]]}},
    {"id": "lift", "position": [-2, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "kinematic"},
     "animation": {"position.y": "0.5 + 0.2*sin(3*t)", "material.friction": [[0, 0], [2, 1]]}})x";

void set(auto& run, const std::string& assignment)
{
    must(run.apply(must(scene::editFromAssignment(run.simulation().scene(), assignment))));
}

void advance(auto& run, int steps)
{
    for (int i = 0; i < steps; ++i) {
        must(run.step());
    }
}

/// Takes 200 steps with every kind of command. Gives the hash at each step, after its commands.
std::vector<std::string> playEverything(Timeline& timeline)
{
    const auto shot = std::make_shared<const scene::Object>(
        scene::Object{.id = "shot", .position = {0.0f, 3.0f, 0.0f}, .shape = scene::Shape{}, .body = scene::Body{}});
    const scene::Edit pour =
        scene::addObjects(timeline.simulation().scene(),
                          {{.id = "water", .position = {0.0f, 1.5f, 0.0f}, .fluid = scene::Fluid{Vec3(0.2f)}}});
    const scene::Edit removal = scene::removeObjects(timeline.simulation().scene(), {"brick"});
    const std::multimap<int, Command> commands{
        {0, Poke{"brick", Vec3(0.1f), {0.3f, 0.0f, 0.1f}}},
        {10, Grab{"brick", Vec3(0.1f), {0.1f, 1.3f, 0.2f}}},
        {11, Grab{"brick", Vec3(0.1f), {0.2f, 1.4f, 0.2f}}},
        {24, Release{}},
        {24, Throw{"brick", {0.1f, 2.0f, 0.0f}}},
        {30, removal},
        {35, removal.inverse()},
        {48, GrabPoint{"sheet", 20, {0.0f, 2.0f, 3.5f}}},
        {60, Cut{{Vec3(0.1f, -9.0f, 0.0f), Vec3(0.1f, 9.0f, 0.0f), Vec3(0.1f, 0.0f, 20.0f)}}},
        {70, Hold{{"brick", "bob"}}},
        {75, Place{"brick", {{0.0f, 0.7f, 0.0f}, glm::angleAxis(0.3f, Vec3(0.0f, 1.0f, 0.0f))}}},
        {80, LetGo{{"brick", "bob"}}},
        {100, pour},
        {130, Shoot{shot}},
        {150, *resetFor("bob.position.y")}};
    std::vector<std::string> hashes;
    for (int step = 0; step <= 200; ++step) {
        for (auto [command, end] = commands.equal_range(step); command != end; ++command) {
            must(timeline.apply(command->second));
        }
        hashes.push_back(timeline.simulation().hash());
        advance(timeline, step < 200 ? 1 : 0);
    }
    return hashes;
}

QStringList markersOf(const Recording& recording)
{
    QStringList texts;
    for (const Marker& marker : recording.markers) {
        texts << QString::fromStdString(marker.text);
    }
    return texts;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

    ShapeLibrary library_;
    Scratch scratch_;

    std::unique_ptr<Timeline> start(const std::string& objects, std::size_t budget = kDefaultBudget)
    {
        return must(Timeline::start(documentOf(objects, {}, scratch_.path()).scene(), library_, kOptions, budget));
    }

    Result<LoadedRecording> load(const std::string& bytes) const
    {
        scratch_.write("given", bytes);
        return loadRecording(scratch_.path("given"), scratch_.path("store"));
    }

    std::string bytesOf(const Recording& recording) const
    {
        must(saveRecording(recording, scratch_.path("saved")));
        return scratch_.read("saved");
    }

    static int stepsToSeek(Timeline& timeline, std::int64_t step)
    {
        int taken = 0;
        must(timeline.seek(step, [&] { return ++taken > 0; }));
        return taken;
    }

private slots:
    void init()
    {
        std::filesystem::create_directory(scratch_.path("models"));
        scratch_.write("models/brick.obj", objText(brickMesh({0.6f, 0.2f, 0.4f})));
    }

    void anyMomentComesBackBitForBitWhateverTheBudget()
    {
        for (const std::size_t budget : {kDefaultBudget, std::size_t{150'000}, std::size_t{0}}) {
            const auto timeline = start(kEverything, budget);
            const std::vector<std::string> hashes = playEverything(*timeline);
            QCOMPARE(std::set(hashes.begin(), hashes.end()).size(), hashes.size());
            timeline->takeWarnings();
            for (const int step : {0, 199, 24, 25, 100, 99, 72, 33, 130, 200, 101, 48}) {
                must(timeline->seek(step));
                QCOMPARE(timeline->simulation().hash(), hashes[step]);
            }
            QVERIFY(!timeline->departure());
            QVERIFY(timeline->takeWarnings().empty());
        }
    }

    void markersNameEditsDragsAndBreaksOnceEach()
    {
        const auto timeline = start(kEverything);
        playEverything(*timeline);
        must(timeline->seek(0));
        must(timeline->seek(200));
        const QStringList texts = markersOf(timeline->recording());
        for (const char* text :
             {"Pulled brick", "Deleted brick", "Added water", "pivot: the joint broke", "sheet: it tore"}) {
            QVERIFY2(texts.filter(text).size() == 1, qPrintable(text + (" in " + texts.join("; "))));
        }
    }

    void aSeekTakesUnderThirtyStepsAndKeyframesKeepToTheirBudget()
    {
        const auto timeline = start(kBall);
        advance(*timeline, 2000);
        std::mt19937 random(1);
        for (int i = 0; i < 50; ++i) {
            QVERIFY(stepsToSeek(*timeline, static_cast<std::int64_t>(random() % 2000)) < 30);
        }
        const std::size_t budget = 100'000; // the steps alone come to 80,000 bytes
        timeline->setBudget(budget);
        must(timeline->seek(2000));
        for (int i = 0; i < 3000; ++i) {
            must(timeline->step());
            QVERIFY(timeline->bytes() <= budget);
        }
        // They stay evenly spread, and stepping back is quick after the first.
        for (std::int64_t step = 5000; step > 0; step -= 97) {
            QVERIFY(stepsToSeek(*timeline, step) <= 2 * timeline->keyframes().interval());
        }
        QVERIFY(stepsToSeek(*timeline, timeline->keyframes().interval() - 1) > 100);
        QVERIFY(stepsToSeek(*timeline, timeline->simulation().steps() - 1) < 30);
    }

    void anEditInThePastStartsABranchAndLeavesAGhost()
    {
        Branches run(start(kBall), kDefaultBudget);
        must(run.watch({{"ball.velocity.y"}}));
        advance(run, 120);
        must(run.seek(60));
        set(run, "ball.name=Orb");
        QVERIFY(!run.history().ghost && run.history().recording.lastStep() == 120);
        scene::Document edited = must(run.history().recording.editedScene());
        must(run.apply(must(scene::editFromAssignment(edited.scene(), "world.gravity.y=-1"))));
        QCOMPARE(run.history().recording.lastStep(), 60);
        QCOMPARE(run.simulation().scene().find("ball")->name, "Orb");
        advance(run, 120);

        const History history = run.history();
        QCOMPARE(history.branchStep, 60);
        VERIFY_NEAR((*history.recording.find("ball.velocity.y"))[180], -kGravity - 2.0, 1e-3);
        VERIFY_NEAR((*history.ghost->find("ball.velocity.y"))[180], -3.0 * kGravity, 1e-3);
        must(run.seek(90));
        SceneView view(library_);
        view.reset(run.simulation().scene());
        const render::RenderFrame drawn = view.frame({std::make_shared<const SimFrame>(run.frame({}))});
        QCOMPARE(drawn.instances.size(), 2);
        VERIFY_NEAR(drawn.instances[0].transform[3].y, -kGravity - 0.5 * 0.25, 1e-3);
        VERIFY_NEAR(drawn.instances[1].transform[3].y, -0.5 * kGravity * 2.25, 1e-3);
        QVERIFY(drawn.instances[1].finish.isSeenThrough());
    }

    void aBranchFromTheMiddleOfADragLetsGo()
    {
        const auto timeline = start(kBall);
        must(timeline->apply(Grab{"ball", Vec3(0.0f), Vec3(0.0f)}));
        advance(*timeline, 30);
        must(timeline->apply(Hold{{"ball"}}));
        advance(*timeline, 30);
        must(timeline->apply(LetGo{{"ball"}}));
        must(timeline->apply(Release{}));
        must(timeline->seek(45));
        set(*timeline, "ball.body.mass=2");
        advance(*timeline, 60);
        VERIFY_NEAR(timeline->simulation().motion("ball").velocity.y, -kGravity, 0.02);
    }

    void undoingALaterEditFromBeforeItLeavesNoTraceOfIt()
    {
        Branches run(start(kBall), kDefaultBudget);
        advance(run, 60);
        const scene::Edit removal = scene::removeObjects(run.simulation().scene(), {"ball"});
        must(run.apply(removal));
        advance(run, 10);
        must(run.seek(30));
        must(run.apply(removal.inverse()));
        VERIFY_NEAR(run.simulation().motion("ball").velocity.y, -0.5 * kGravity, 1e-3);
    }

    void thePastIsDrawnWithTheObjectsThatItHad()
    {
        Branches run(start(kBall), kDefaultBudget);
        advance(run, 10);
        set(run, "ball.shape.radius=2");
        advance(run, 10);
        must(run.apply(scene::removeObjects(run.simulation().scene(), {"ball"})));
        advance(run, 10);
        SceneView view(library_);
        view.reset(run.simulation().scene());
        const auto sizeAt = [&](int step) {
            must(run.seek(step));
            const render::RenderFrame drawn = view.frame({std::make_shared<const SimFrame>(run.frame({}))});
            return drawn.instances.empty() ? 0.0f : drawn.instances[0].transform[0].x;
        };
        QVERIFY(sizeAt(5) > 0.0f);
        VERIFY_NEAR(sizeAt(15) / sizeAt(5), 4.0, 1e-5);
        QCOMPARE(sizeAt(25), 0.0f);
    }

    void aQuantityThatIsAskedForLaterIsMeasuredForThePastToo()
    {
        const auto timeline = start(kBall);
        advance(*timeline, 50);
        set(*timeline, "world.gravity.y=-2");
        advance(*timeline, 50);
        const std::string hash = timeline->simulation().hash();
        must(timeline->watch({{"ball.acceleration.y", "gone.speed"}}));
        QCOMPARE(timeline->simulation().hash(), hash);
        while (timeline->hasGaps()) {
            must(timeline->measurePast([steps = 0]() mutable { return steps++ < 2; }));
            must(timeline->step());
        }
        const Series& values = *timeline->recording().find("ball.acceleration.y");
        QCOMPARE(values.size(), timeline->recording().ticks.size());
        for (std::size_t step = 1; step < values.size(); ++step) {
            VERIFY_NEAR(values[step], step <= 50 ? -kGravity : -2.0, 1e-3);
        }
        QVERIFY(std::isnan(timeline->recording().find("gone.speed")->back()));
    }

    void aFileReplaysEveryCommandWithoutTheModelsThatItWasMadeWith()
    {
        const auto timeline = start(kEverything);
        const std::vector<std::string> hashes = playEverything(*timeline);
        const std::string bytes = bytesOf(timeline->recording());
        std::filesystem::remove_all(scratch_.path("models"));
        const LoadedRecording loaded = must(load(bytes));
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(markersOf(loaded.recording), markersOf(timeline->recording()));
        ShapeLibrary fresh;
        const auto replay = must(Timeline::open(loaded.recording, fresh, kOptions, 0));
        for (int step = 0; step <= 200; ++step) {
            must(replay->seek(step));
            QCOMPARE(replay->simulation().hash(), hashes[step]);
        }
        QVERIFY(!replay->departure());
    }

    void aFileReplaysAPokeAtCloth()
    {
        const auto timeline = start(kEverything);
        must(timeline->apply(PokePoint{"sheet", 12, {0.0f, 1.0f, 0.5f}}));
        advance(*timeline, 5);
        const LoadedRecording loaded = must(load(bytesOf(timeline->recording())));
        QVERIFY(markersOf(loaded.recording).contains("Poked sheet"));
        const auto replay = must(Timeline::open(loaded.recording, library_, kOptions, 0));
        must(replay->seek(5));
        QCOMPARE(replay->simulation().hash(), timeline->simulation().hash());
    }

    void aFileThatIsCutOrDamagedAnywhereOpensUpToThereOrSaysWhyNot()
    {
        const auto timeline = start(kBall);
        advance(*timeline, 200);
        const std::string bytes = bytesOf(timeline->recording());
        std::set<std::int64_t> ends;
        for (std::size_t at = 12; at < bytes.size(); at += 7) {
            std::string flipped = bytes;
            flipped[at] = static_cast<char>(~flipped[at]);
            for (const std::string& broken : {bytes.substr(0, at), flipped}) {
                const Result<LoadedRecording> loaded = load(broken);
                const std::string said = loaded ? loaded->warnings.at(0) : loaded.error().message;
                QVERIFY2(said.starts_with(scratch_.path("given").string()) && said.find("at byte") != said.npos,
                         said.c_str());
                ends.insert(loaded ? loaded->recording.lastStep() : -1);
            }
        }
        QCOMPARE(ends, (std::set<std::int64_t>{-1, 59, 119, 179, 200}));
        std::string newer = bytes;
        newer[8] = 2;
        QVERIFY(load(newer).error().message.ends_with("version 2, which needs a newer Tumble"));
    }

    void aFileInARecordingCannotLeaveItsFolder()
    {
        for (const std::string& name : {std::string("a/../../../escaped"), scratch_.path("escaped").string()}) {
            PartWriter writer;
            must(writer.add("FILE", name + '\0' + "text"));
            QVERIFY(load(writer.bytes()).error().message.ends_with("leads out of its folder"));
            QVERIFY(!std::filesystem::exists(scratch_.path("escaped")));
        }
    }

    void aReplayThatDepartsSaysAtWhichStep()
    {
        const auto timeline = start(kBall);
        advance(*timeline, 77);
        must(timeline->apply(Poke{"ball", Vec3(0.0f), {1e-6f, 0.0f, 0.0f}}));
        advance(*timeline, 20);
        Recording unpoked = timeline->recording();
        unpoked.log = {};
        const auto replay = must(Timeline::open(unpoked, library_, kOptions, 0));
        must(replay->seek(97));
        QCOMPARE(replay->takeWarnings(), Warnings{"the replay departs from the recording at step 78 (1.3 s)"});
    }

    // The file is what playEverything gave when the format was released, and must never be made again.
    void aRecordingOfVersionOneOpensWhole()
    {
        const LoadedRecording loaded =
            must(loadRecording(TUMBLE_RECORDINGS "/version1.tumblerec", scratch_.path("store")));
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(loaded.recording.scene->size(), 6);
        QCOMPARE(loaded.recording.log.size(), 15);
        QCOMPARE(loaded.recording.lastStep(), 200);
        QVERIFY(markersOf(loaded.recording).contains("Threw brick"));
        const auto replay = must(Timeline::open(loaded.recording, library_, kOptions, 0));
        const auto timeline = start(kEverything);
        must(replay->seek(200));
        QCOMPARE(replay->simulation().hash(), playEverything(*timeline).back());
    }
};

TUMBLE_TEST(TimelineTest)
#include "timeline_test.moc"
