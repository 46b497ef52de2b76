#include "core/exchange/principal_axes.h"
#include "core/exchange/scene_export.h"
#include "tests/assets/meshes.h"
#include "tests/exchange/importing.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

using namespace tumble;
using namespace tumble::test;
using exchange::Exported;

namespace {

Vec3 vectorAt(const std::vector<float>& numbers, std::size_t index)
{
    return {numbers.at(3 * index), numbers.at(3 * index + 1), numbers.at(3 * index + 2)};
}

/// Reads a GLB as another program would.
class Glb {
public:
    explicit Glb(const std::string& bytes)
    {
        const std::size_t length = qFromLittleEndian<quint32>(&bytes[12]);
        top = QJsonDocument::fromJson(QByteArray::fromStdString(bytes.substr(20, length))).object();
        buffer_ = bytes.substr(28 + length);
    }

    QJsonValue node(const QString& name) const
    {
        const QJsonArray nodes = top["nodes"].toArray();
        return *std::find_if(nodes.begin(), nodes.end(), [&](const QJsonValue& one) { return one["name"] == name; });
    }

    std::vector<float> floats(const QJsonValue& accessor) const
    {
        const QJsonValue view = top["bufferViews"][top["accessors"][accessor.toInt()]["bufferView"].toInt()];
        std::vector<float> numbers(view["byteLength"].toInt() / sizeof(float));
        std::memcpy(numbers.data(), &buffer_[view["byteOffset"].toInt()], sizeof(float) * numbers.size());
        return numbers;
    }

    /// Undefined where the node has no such channel.
    QJsonValue sampler(const QString& name, const QString& path) const
    {
        for (const QJsonValue channel : top["animations"][0]["channels"].toArray()) {
            if (top["nodes"][channel["target"]["node"].toInt()]["name"] == name && channel["target"]["path"] == path) {
                return top["animations"][0]["samplers"][channel["sampler"].toInt()];
            }
        }
        return QJsonValue::Undefined;
    }

    /// The vertices of a morphing node at its last key.
    std::vector<float> lastVertices(const QString& name) const
    {
        const QJsonValue primitive = top["meshes"][node(name)["mesh"].toInt()]["primitives"][0];
        const std::vector<float> weights = floats(sampler(name, "weights")["output"]);
        std::vector<float> vertices = floats(primitive["attributes"]["POSITION"]);
        const qsizetype targets = primitive["targets"].toArray().size();
        for (qsizetype target = 0; target < targets; ++target) {
            const std::vector<float> shifts = floats(primitive["targets"][target]["POSITION"]);
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                vertices[i] += weights[weights.size() - targets + target] * shifts.at(i);
            }
        }
        return vertices;
    }

    QJsonValue top;

private:
    std::string buffer_;
};

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    scene::Document sceneOf(const std::string& objects, const std::string& world = {}) const
    {
        return documentOf(json(objects), json(world), scratch_.path());
    }

    Result<Exported> write(const scene::Document& document, const std::string& name, double seconds = 0.0, int rate = 0,
                           const assets::Progress& progress = {}) const
    {
        engine::ShapeLibrary library;
        Run run(document, {.threads = 1, .particles = engine::ParticleDevice::Cpu});
        return exchange::exportScene(
            document.scene(), library, {scratch_.path(name), seconds, rate}, [&run] { return &*run; }, progress);
    }

private slots:
    void aSceneThatIsReadBackMovesTheSame_data()
    {
        scratch_.write("brick.obj", objText(brickMesh({0.4f, 0.2f, 0.6f})));
        scratch_.write("cup.obj", objText(cupMesh(0.4f, 0.6f, 0.05f)));
        QTest::addColumn<QString>("objects");
        const QString floor = "{'id': 'floor', 'shape': {'type': 'plane'}, 'material': {'restitution': 0.5}}, ";
        const QString arm = R"({'id': 'it', 'position': [1, 2, 0], 'rotation': [10, 20, 30], 'scale': [2, 1, 0.5],
            'shape': {'type': 'box', 'size': [0.2, 0.3, 0.4]}, 'body': {'velocity': [0, 0, 1]}},
            {'id': 'link', 'position': [0, 2, 0], 'rotation': [0, 25, 0], 'joint': {'a': 'it', )";
        QTest::newRow("ball") << arm + "'type': 'ball'}}";
        QTest::newRow("fixed") << arm + "'type': 'fixed'}}";
        QTest::newRow("hinge") << arm + "'type': 'hinge', 'axis': [0, 1, 2], 'limits': [-40, 10]}}";
        QTest::newRow("motor") << arm + "'type': 'hinge', 'motor': {'speed': 0.5, 'maxForce': 900}}}";
        QTest::newRow("slider") << arm + "'type': 'slider', 'axis': [1, -1, 0], 'limits': [-0.1, 0.7]}}";
        QTest::newRow("cone")
            << arm + "'type': 'cone', 'axis': [1, 0, 0], 'axisB': [1, 0.3, 0], 'swing': 35, 'limits': [-5, 9]}}";
        QTest::newRow("rod") << arm + "'type': 'distance', 'anchorA': [0.05, 0, 0.1]}}";
        QTest::newRow("spring")
            << arm + "'type': 'spring', 'stiffness': 300, 'damping': 9, 'length': 0.7, 'limits': [0, 1.2]}}";
        QTest::newRow("two bodies") << arm + R"('type': 'hinge', 'b': 'hub'}}, {'id': 'hub', 'position': [-1, 2, 0],
            'body': {'type': 'kinematic', 'angularVelocity': [0, 1, 0]}})";
        QTest::newRow("bounce") << floor + R"({'id': 'it', 'position': [0, 2, 0], 'shape': {'type': 'sphere'},
            'body': {'angularVelocity': [3, 0, 0]}, 'material': {'restitution': 0.8, 'friction': 0.2}})";
        QTest::newRow("mirrored cone") << floor + R"({'id': 'it', 'position': [0, 0.6, 0], 'rotation': [170, 0, 0],
            'scale': [1, -1, 1], 'shape': {'type': 'cone'}, 'body': {}})";
        QTest::newRow("compound") << floor + R"({'id': 'it', 'position': [0, 0.6, 0], 'body': {}, 'children': [
            {'id': 'head', 'position': [1, 0, 0], 'shape': {'type': 'cylinder'}, 'material': {'density': 90}},
            {'id': 'grip', 'rotation': [0, 0, 90], 'shape': {'type': 'capsule', 'radius': 0.1}}]})";
        QTest::newRow("hull") << floor + R"({'id': 'it', 'position': [0, 0.1, 0], 'body': {},
            'shape': {'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}})";
        QTest::newRow("models") << R"({'id': 'cup', 'shape': {'type': 'mesh', 'file': 'cup.obj'}},
            {'id': 'it', 'position': [-0.1, 1, -0.15], 'scale': [0.5, 1, 0.5], 'body': {},
             'shape': {'type': 'mesh', 'file': 'brick.obj', 'collider': 'hull'}})";
        QTest::newRow("layers") << floor + R"({'id': 'it', 'position': [0, 3, 0], 'body': {},
            'shape': {'type': 'sphere', 'layers': [2, 3], 'collidesWith': [1]}},
            {'id': 'mist', 'position': [0, 1, 0], 'shape': {'type': 'box', 'layers': [4]}},
            {'id': 'gate', 'position': [0, 2, 0], 'shape': {'type': 'box', 'sensor': true}})";
    }

    void aSceneThatIsReadBackMovesTheSame()
    {
        QFETCH(QString, objects);
        const scene::Document original =
            sceneOf(objects.toStdString(), "'restitutionCombine': 'max', 'gravity': [0, -7, 0]");
        must(write(original, "still.glb"));
        const exchange::Imported imported = must(importFile(scratch_.path("still.glb")));
        QVERIFY2(imported.warnings.empty(), imported.warnings.empty() ? "" : imported.warnings.front().c_str());
        Run before(original);
        Run after(documentOf(imported));
        QCOMPARE(after->scene().size(), original.scene().size() + 1);
        before.advance(1.0);
        after.advance(1.0);
        VERIFY_NEAR(after.number("it.mass") / before.number("it.mass"), 1.0, 1e-5);
        VERIFY_NEAR(after.position("it"), before.position("it"), 2e-3);
        VERIFY_NEAR(after.up("it"), before.up("it"), 5e-3);
    }

    void aModelGoesAsTheHullsOrThePrimitiveThatItCollidesAs()
    {
        scratch_.write("mug.obj", objText(cupMesh(0.4f, 0.6f, 0.05f)));
        const scene::Document original = sceneOf(R"({'id': 'floor', 'shape': {'type': 'plane'}},
            {'id': 'mug', 'position': [0, 0.06, 0], 'shape': {'type': 'mesh', 'file': 'mug.obj', 'maxHulls': 12}, 'body': {}},
            {'id': 'tin', 'position': [3, 0.05, 0], 'shape': {'type': 'mesh', 'file': 'mug.obj', 'collider': 'cylinder'}},
            {'id': 'inside', 'position': [0, 1, 0], 'shape': {'type': 'sphere', 'radius': 0.1}, 'body': {}},
            {'id': 'onTop', 'position': [3, 1, 0], 'shape': {'type': 'sphere', 'radius': 0.1}, 'body': {}})");
        must(write(original, "mugs.glb"));
        Run run(documentOf(must(importFile(scratch_.path("mugs.glb")))));
        run.advance(1.5);
        VERIFY_NEAR(run.position("inside").y, 0.05 + 0.1, 0.03);
        VERIFY_NEAR(run.position("onTop").y, 0.05 + 0.6 + 0.1, 0.01);
        QCOMPARE(run->scene().find("tin_collider")->shape->type, scene::ShapeType::Cylinder);
        VERIFY_NEAR(run.number("mug.mass"), Run(original).number("mug.mass"), 1e-3);
    }

    void aBodyStatesItsMassInItsOwnAxes()
    {
        must(write(sceneOf(R"({'id': 'plank', 'rotation': [0, 0, 90], 'shape': {'type': 'box', 'size': [1, 2, 3]},
            'body': {'mass': 12, 'velocity': [0, 5, 0]}, 'look': {'color': [1, 0.5, 0]}, 'camera': {'fov': 35}})"),
                   "plank.glb"));
        const Glb glb(scratch_.read("plank.glb"));
        const QJsonValue motion = glb.node("plank")["extensions"]["KHR_physics_rigid_bodies"]["motion"];
        const auto vector = [&](const char* key) {
            return Vec3(motion[key][0].toDouble(), motion[key][1].toDouble(), motion[key][2].toDouble());
        };
        VERIFY_NEAR(vector("linearVelocity"), Vec3(5.0f, 0.0f, 0.0f), 1e-5);
        VERIFY_NEAR(vector("inertiaDiagonal"), Vec3(13.0f, 10.0f, 5.0f), 1e-4);
        VERIFY_NEAR(glb.top["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][1].toDouble(), 0.214, 1e-3);
        const scene::Object read = must(importFile(scratch_.path("plank.glb"))).part.objects.back();
        QCOMPARE(read.camera->fov, 35.0f);
        VERIFY_NEAR(*read.look->color, Vec3(1.0f, 0.5f, 0.0f), 2e-3);
    }

    void principalAxesGiveTheTensorBack()
    {
        const Mat3 tensor(4, 1, -0.5f, 1, 3, 0.25f, -0.5f, 0.25f, 2);
        const Mat3 again = exchange::principalAxesOf(tensor).inertia();
        for (int column = 0; column < 3; ++column) {
            VERIFY_NEAR(again[column], tensor[column], 1e-4);
        }
    }

    void keysFollowTheParabolaInTheParentsFrame()
    {
        const Exported done =
            must(write(sceneOf(R"({'id': 'stage', 'position': [0, 10, 0], 'scale': [2, 2, 2], 'children': [
            {'id': 'shot', 'shape': {'type': 'sphere'}, 'body': {'velocity': [4, 0, 0]}, 'children': [
                {'id': 'spark', 'position': [0, 0, 3], 'body': {}}]}]},
            {'id': 'post', 'body': {'type': 'kinematic'}})"),
                       "flight.glb", 1.0, 10));
        QCOMPARE(done.frames, 11U);
        const Glb glb(scratch_.read("flight.glb"));
        const std::vector<float> times = glb.floats(glb.sampler("shot", "translation")["input"]);
        QCOMPARE(times.size(), 11U);
        for (std::size_t key = 0; key < times.size(); ++key) {
            const float t = 0.1f * static_cast<float>(key);
            const float drop = 0.5f * kGravity * t * t;
            VERIFY_NEAR(times[key], t, 1e-6);
            VERIFY_NEAR(vectorAt(glb.floats(glb.sampler("shot", "translation")["output"]), key),
                        Vec3(4.0f * t, -drop, 0.0f) / 2.0f, 1e-4);
            VERIFY_NEAR(vectorAt(glb.floats(glb.sampler("spark", "translation")["output"]), key),
                        Vec3(0.0f, 10.0f - drop, 6.0f), 1e-4);
        }
        QVERIFY(glb.node("shot")["children"].isUndefined() && glb.sampler("post", "translation").isUndefined());
    }

    void aBodyInAMirroredParentTurnsAsItDoesInTheRun()
    {
        const Exported done = must(write(sceneOf(R"({'id': 'mirror', 'scale': [-2, 2, 2], 'children': [
            {'id': 'arm', 'rotation': [0, 0, 30], 'shape': {'type': 'box'},
             'body': {'type': 'kinematic', 'angularVelocity': [0, 0, 1]}}]})"),
                                         "mirrored.glb", 1.0, 10));
        QVERIFY(done.warnings.empty());
        const Glb glb(scratch_.read("mirrored.glb"));
        QCOMPARE(glb.node("mirror")["children"].toArray().size(), 1);
        const std::vector<float> keys = glb.floats(glb.sampler("arm", "rotation")["output"]);
        const std::span last = std::span(keys).last<4>();
        // Its tip starts at 150° in the world.
        const Vec3 tip = Vec3(-1, 1, 1) * (Quat(last[3], last[0], last[1], last[2]) * Vec3(1, 0, 0));
        VERIFY_NEAR(tip, Vec3(std::cos(5 * kPi / 6 + 1), std::sin(5 * kPi / 6 + 1), 0), 1e-4);
    }

    void clothEndsWhereTheRunLeavesItAndTornFacesVanish()
    {
        const scene::Document document = sceneOf(R"(
            {'id': 'flag', 'position': [0, 3, 0], 'cloth': {'resolution': [5, 4], 'pins': [[0, 0], [4, 0]]}},
            {'id': 'tissue', 'position': [9, 3, 0], 'cloth': {'resolution': [5, 4], 'pins': [[0, 0], [4, 0]],
                'mass': 900, 'stiffness': 500, 'tearStrain': 0.02}})");
        must(write(document, "cloth.glb", 0.5));
        const Glb glb(scratch_.read("cloth.glb"));
        Run run(document);
        run.advance(0.5);
        const std::vector<float> flag = glb.lastVertices("flag");
        for (std::size_t point = 0; point < 20; ++point) {
            VERIFY_NEAR(vectorAt(flag, point), run->softState("flag").positions[point], 1e-5);
        }
        const std::vector<float> tissue = glb.lastVertices("tissue");
        const std::size_t torn = 24 - run->softState("tissue").pieces->triangles.size();
        QVERIFY(torn > 0);
        QCOMPARE(tissue.size(), 3 * (20 + 3 * torn));
        VERIFY_NEAR(vectorAt(tissue, 21), vectorAt(tissue, 22), 1e-5);
    }

    void whatCannotBeCarriedIsListed()
    {
        const std::vector<std::string> warnings =
            must(write(sceneOf(R"({'id': 'a', 'body': {'linearDamping': 1}}, {'id': 'b', 'body': {}},
                {'id': 'cogs', 'joint': {'type': 'gear', 'a': 'a', 'b': 'b'}}, {'id': 'gale', 'field': {}},
                {'id': 'twig', 'joint': {'type': 'ball', 'a': 'a', 'breakForce': 5}})",
                               "'gravity': [1, -9, 0]"),
                       "odd.glb"))
                .warnings;
        QCOMPARE(warnings.size(), 5U);
        QVERIFY(warns(warnings, "damping", "(a)") && warns(warnings, "gears", "(cogs)"));
        QVERIFY(warns(warnings, "fields", "(gale)") && warns(warnings, "breaking", "(twig)"));
        QVERIFY(warns(warnings, "gravity", "(world)"));
    }

    void aSequenceHoldsAFallingDrop()
    {
        const scene::Document drop =
            sceneOf("{'id': 'drop', 'position': [1, 2, 3], 'fluid': {'size': [0.05, 0.05, 0.05]}}");
        QCOMPARE(must(write(drop, "drop.ply", 0.2, 10)).files, 3U);
        QCOMPARE(must(write(drop, "drop.VTK", 0.2, 10)).files, 4U);
        const Vec3 position(1.0f, 2.0f - 0.5f * kGravity * 0.04f, 3.0f);
        const Vec3 velocity(0.0f, -0.2f * kGravity, 0.0f);
        const auto after = [](const std::string& bytes, const std::string& header, std::size_t skipped, bool big) {
            const char* start = &bytes.at(bytes.find(header) + header.size() + skipped * sizeof(Vec3));
            const auto at = [&](int i) {
                return big ? qFromBigEndian<float>(start + 4 * i) : qFromLittleEndian<float>(start + 4 * i);
            };
            return Vec3(at(0), at(1), at(2));
        };
        const std::string ply = scratch_.read("drop_0002.ply");
        QVERIFY(ply.find("element vertex 1\n") != std::string::npos);
        VERIFY_NEAR(after(ply, "end_header\n", 0, false), position, 0.02);
        VERIFY_NEAR(after(ply, "end_header\n", 1, false), velocity, 1e-3);
        const std::string vtk = scratch_.read("drop_0002.VTK");
        VERIFY_NEAR(after(vtk, "POINTS 1 float\n", 0, true), position, 0.02);
        VERIFY_NEAR(after(vtk, "VECTORS velocity float\n", 0, true), velocity, 1e-3);
        const QJsonDocument series =
            QJsonDocument::fromJson(QByteArray::fromStdString(scratch_.read("drop.VTK.series")));
        QCOMPARE(series["files"][1]["name"].toString(), QString("drop_0001.VTK"));
        VERIFY_NEAR(series["files"][1]["time"].toDouble(), 0.1, 1e-9);
        QVERIFY(warns(must(write(drop, "drop.ply", 0.1, 10)).warnings, "left from", "drop_0002.ply"));
    }

    void anExportNeverReplacesAModelOfItsScene()
    {
        must(write(sceneOf("{'id': 'crate', 'shape': {'type': 'box'}}"), "source.glb"));
        const std::string before = scratch_.read("source.glb");
        const scene::Document user = sceneOf("{'id': 'prop', 'shape': {'type': 'mesh', 'file': 'source.glb'}}");
        QVERIFY(write(user, "source.glb").error().message.ends_with("it is the model of prop"));
        QCOMPARE(scratch_.read("source.glb"), before);
    }

    void anExportThatCannotFinishLeavesNothing()
    {
        std::filesystem::create_directory(scratch_.path("out"));
        const scene::Document drop =
            sceneOf("{'id': 'drop', 'fluid': {'size': [0.05, 0.05, 0.05]}}, {'id': 'a', 'body': {}}");
        const auto impatient = [](float share) { return share < 0.5f; };
        const std::vector<std::pair<Result<Exported>, std::string>> refusals{
            {write(drop, "out/a.ply", 0.2, 0, impatient), "cancelled"},
            {write(drop, "out/a.glb", 0.2, 0, impatient), "cancelled"},
            {write(drop, "out/a.glb", 1e8), "limit"},
            {write(drop, "out/a.vtk", 1e8), "limit"},
            {write(drop, "out/a.obj"), ".glb"},
            {write(sceneOf(""), "out/a.ply"), "no fluid"}};
        for (const auto& [result, cause] : refusals) {
            QVERIFY(warns({result.error().message}, "out/a.", cause));
        }
        QVERIFY(std::filesystem::is_empty(scratch_.path("out")));
    }
};

TUMBLE_TEST(ExportTest)
#include "export_test.moc"
