#include "core/base/file.h"
#include "core/scene/json.h"
#include "core/scene/json_schema.h"
#include "core/scene/records.h"
#include "core/scene/scene_limits.h"
#include "tests/scene/scenes.h"

#include <QStringEncoder>
#include <QTemporaryDir>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <csignal>
#include <random>
#include <thread>

namespace tumble::scene {

constexpr const char* kAwkwardObject = "{\"id\": \"a\", \"name\": \"größer 球 🎳 ,]//\", \"body\": {}}";

class FileTest : public QObject {
    Q_OBJECT

private slots:
    void savingLeavesDefaultsOutAndKeepsTheOrderOfKeys()
    {
        const Document document = documentWith(
            R"({"body": {"linearDamping": 0}, "id": "cart", "scale": [1, 1, 1], "position": [0.1, 2.0, -0.0],
                "children": [{"id": "wheel", "material": "oak", "shape": {"radius": 0.25, "type": "Sphere"}}]})",
            R"("materials": {"oak": {"density": 750}}, "world": {"substeps": 4, "fluid": {"spacing": 0.1}},)");
        QCOMPARE(textOf(document), R"({
  "format": "tumble-scene",
  "version": 1,
  "world": {"fluid": {"spacing": 0.1}},
  "materials": {
    "oak": {"density": 750}
  },
  "objects": [
    {"body": {}, "id": "cart", "position": [0.1, 2, -0],
     "children": [
       {"id": "wheel", "material": "oak", "shape": {"radius": 0.25, "type": "sphere"}}
     ]}
  ]
}
)");
    }

    void everyFloatComesBackBitForBit()
    {
        std::mt19937 random(7);
        Object cloud{.id = "cloud", .shape = Shape{.type = ShapeType::Box}};
        std::vector<float> numbers{7.038531e-26f, -0.0f, 1e-45f}; // the first is spoilt by rounding twice
        while (numbers.size() < 30000) {
            if (const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
                std::abs(number) < 1e9f) {
                numbers.push_back(number);
            }
        }
        for (std::size_t i = 0; i < numbers.size(); i += 3) {
            cloud.shape->points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
        }
        Document document;
        QVERIFY(document.apply(addObjects(document.scene(), {cloud})));
        const Result<LoadedScene> loaded = parseScene(textOf(document).toStdString(), "/scenes");
        QCOMPARE(errorOf(loaded), "");
        const std::vector<Vec3>& points = loaded->document.scene().find("cloud")->shape->points;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            QCOMPARE(std::bit_cast<std::uint32_t>(points[i / 3][i % 3]), std::bit_cast<std::uint32_t>(numbers[i]));
        }
        QCOMPARE(textOf(loaded->document), textOf(document));
    }

    void filesAsPeopleSaveThemReadTheSame_data()
    {
        const QString clean = QString::fromStdString(sceneWith(kAwkwardObject));
        const auto changed = [&](const char* from, const char* to) {
            return QString(clean).replace(from, to).toUtf8();
        };
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("BOM and CRLF") << "\xEF\xBB\xBF" + changed(", ", ",\r\n");
        QTest::newRow("UTF-16 LE") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(clean));
        QTest::newRow("UTF-16 BE, no BOM") << QByteArray(QStringEncoder(QStringEncoder::Utf16BE)(clean));
        QTest::newRow("comments") << "// a \"lesson\n" + changed("{}", "{ /* [ \" */ }");
        QTest::newRow("trailing commas") << changed("{}}]", "{}, /* end */ },],");
        QTest::newRow("letter case") << changed("\"body\": {}", R"("Body": {"TYPE": "Dynamic"})");
    }

    void filesAsPeopleSaveThemReadTheSame()
    {
        QFETCH(QByteArray, bytes);
        const Result<LoadedScene> loaded = parseScene(bytes.toStdString(), "/scenes");
        QCOMPARE(errorOf(loaded), "");
        QVERIFY(loaded->warnings.empty());
        VERIFY_CONTAINS(textOf(loaded->document), kAwkwardObject);
    }

    void mistakesGiveTheirPlaceAndCause_data()
    {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<QString>("message");
        const auto file = [](const std::string& text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        const auto a = [&](const std::string& fields, const char* message) {
            file(sceneWith(R"({"id": "bob", "body": {}, "children": [{"id": "arm", "shape": {}}]}, {"id": "mark"},
                              {"id": "a", )" +
                           fields + "}"),
                 message);
        };
        file(" \n", "empty");
        file("{\n\"ü\": 1 2}", "line 2, column 8");
        file("[1]", "not a Tumble scene");
        file(R"({"format": "tumble-scene", "version": 999})", "version: is 999");
        file(std::string(100000, '['), "limit");
        file("//\r" + std::string(100000, '['), "nested deeper");
        file(sceneWith("{}"), "object 1 needs an \"id\"");
        file(sceneWith(R"({"id": "world"})"), "world.id");
        file(sceneWith(R"({"id": "twin"}, {"id": "twin"})"), "twin.id: two objects");
        file(sceneWith("", R"("world": {"stepRate": 0},)"), "world.stepRate: must be from 1");
        a(R"("body": {"mass": 0})", "a.body.mass: must be more than 0, not 0");
        a(R"("body": {"mass": 1e-60})", "a.body.mass: must be more than 0");
        a(R"("body": {"mass": "2"})", "a.body.mass: must be a number");
        a(R"("body": {}, "body": {})", "a.body: is given twice");
        a(R"("scale": [1, 0, 1])", "a.scale: each item must be other than 0");
        a(R"("position": [1e39, 0, 0])", "a.position: 1e+39 is past the limit");
        a(R"("rotation": [0, 0, 0, 0])", "a.rotation: a quaternion cannot be zero");
        a(R"("shape": {"type": "spere"})", "did you mean \"sphere\"?");
        a(R"("shape": {"layers": [0]})", "a.shape.layers");
        a(R"("shape": {"type": "mesh"})", "a.shape.file");
        a(R"("shape": {"type": "plane"}, "body": {})", "a.shape.type: a plane");
        a(R"("shape": {"type": "hull", "points": [[0, 0, 0]]})", "a.shape.points: a hull needs at least 4");
        a(R"("shape": {"type": "hull", "points": [[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]})", "in one plane");
        a(R"("material": "stell")", "a.material: there is no material \"stell\"; did you mean \"steel\"?");
        a(R"("joint": {})", "a.joint.a: a joint needs");
        a(R"("joint": {"a": "bob", "b": "nobody"})", "a.joint.b: there is no object \"nobody\"");
        a(R"("joint": {"a": "mark"})", "neither a body nor a shape");
        a(R"("joint": {"a": "bob", "b": "arm"})", "joins the body \"bob\" to itself");
        a(R"("joint": {"type": "hinge", "a": "bob", "limits": [5, -5]})", "a.joint.limits: the limits are reversed");
        a(R"("joint": {"type": "hinge", "a": "bob", "axis": [0, 0, 0]})", "a.joint.axis");
        a(R"("fluid": {}, "scale": [1000, 1000, 1000])", "a.fluid.size: brings the scene to 8000000000000 particles");
        a(R"("sdf": {"resolution": 64.5})", "a.sdf.resolution: must be a whole number");
    }

    void mistakesGiveTheirPlaceAndCause()
    {
        QFETCH(std::string, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf(parseScene(text, "/scenes")), message);
    }

    void aRecordingThatIsOpenedAsASceneIsCalledWhatItIs()
    {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("run.tumble").toStdString();
        QVERIFY(writeFileAtomically(file, "TUMBLREC"));
        QVERIFY(loadScene(file).error().message.find("it is a recording") != std::string::npos);
    }

    void unknownKeysWarnAndSurviveAnEditAndASave()
    {
        const std::string text = sceneWith(R"({"id": "a", "material": {"fricton": 0.2}, "jelly": {"size": [1, 2]}})",
                                           R"("author": "Ada", "world": {"fluid": {"colour": 3}},)");
        Result<LoadedScene> loaded = parseScene(text, "/scenes");
        QCOMPARE(loaded->warnings.size(), 4);
        QCOMPARE(loaded->warnings[2],
                 R"(a.material.fricton: unknown key, kept but not used; did you mean "friction"?)");
        Object moved = *loaded->document.scene().find("a");
        moved.position.x = 1.0f;
        QVERIFY(loaded->document.apply(modifyObject(loaded->document.scene(), moved)));
        for (const char* kept : {R"("fricton": 0.2)", R"("jelly": {"size": [1, 2]})", "Ada", R"("colour": 3)"}) {
            VERIFY_CONTAINS(textOf(loaded->document), kept);
        }
    }

    void pathsStayRightWhenSavedElsewhere()
    {
        const Document document = documentWith(R"({"id": "a", "shape": {"type": "mesh", "file": "models\\a.obj"}})");
        QCOMPARE(document.scene().find("a")->shape->file.string(), "/scenes/models/a.obj");
        VERIFY_CONTAINS(textOf(document), R"("file": "models/a.obj")");
        VERIFY_CONTAINS(QString::fromStdString(sceneText(document.scene(), "/other/deep")),
                        R"("../../scenes/models/a.obj")");
    }

    void aFailedWriteLeavesTheOldFileAndNoLitter()
    {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("old.tumble").toStdString();
        QVERIFY(writeFileAtomically(file, "old"));
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit nearlyFull{16, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &nearlyFull);
        const Status saved = saveScene(Scene(), file);
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        VERIFY_CONTAINS(errorOf(saved), "old.tumble: cannot be written");
        QCOMPARE(*readFile(file, kMaxFileBytes), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"old.tumble"});
        VERIFY_CONTAINS(errorOf(loadScene(file)), "old.tumble: line 1, column 1");
    }

    void aKillDuringAWriteLeavesOneVersionWhole()
    {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("old.tumble").toStdString();
        const std::array versions{std::string(300'000, 'a'), std::string(500'000, 'b')};
        QVERIFY(writeFileAtomically(file, versions[0]));
        std::minstd_rand random(3);
        for (int round = 0; round < 100; ++round) {
            const pid_t writer = fork();
            QVERIFY(writer >= 0);
            if (writer == 0) {
                for (std::size_t turn = 1;; ++turn) {
                    std::ignore = writeFileAtomically(file, versions[turn % 2]);
                }
            }
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 10'000));
            kill(writer, SIGKILL);
            waitpid(writer, nullptr, 0);
            const std::string left = *readFile(file, kMaxFileBytes);
            QVERIFY(left == versions[0] || left == versions[1]);
        }
    }

    // A later format adds a file of its own here, and never changes this one.
    void aSceneOfVersionOneOpensWhole()
    {
        const std::filesystem::path folder = realFolder(TUMBLE_DOCS "/../tests/scene/versions");
        const Result<LoadedScene> loaded = loadScene(folder / "version1.tumble");
        QCOMPARE(errorOf(loaded), "");
        QCOMPARE(loaded->warnings, std::vector<std::string>());
        const Scene& scene = loaded->document.scene();
        QCOMPARE(scene.size(), 29U);
        QCOMPARE(scene.materialOf("ball").density, 750.0f);
        QCOMPARE(scene.find("sheet")->cloth->pins[1].body, std::string("crate"));
        VERIFY_NEAR(scene.placement("handle").pose.position, Vec3(0.7f, 1.1f, 0.0f), 1e-6);
        QCOMPARE(parseJson(sceneText(scene, folder))->toJson(),
                 parseJson(*readFile(folder / "version1.tumble", kMaxFileBytes))->toJson());
    }

    void theReferencePageIsCurrent()
    {
        const std::string file = TUMBLE_DOCS "/scene-format.md";
        const std::string marker = "<!-- The rest is generated from core/scene/tables.cpp. -->\n";
        const std::string page = *readFile(file, kMaxFileBytes);
        const std::string current = page.substr(0, page.find(marker)) + marker + fieldReference();
        if (qEnvironmentVariableIsSet("TUMBLE_UPDATE_DOCS")) {
            QVERIFY(writeFileAtomically(file, current));
        } else {
            QVERIFY2(page == current, "run scene_tests with TUMBLE_UPDATE_DOCS=1");
        }
    }

    void theSchemaIsCurrent()
    {
        const std::string file = TUMBLE_DOCS "/../resources/schema/scene.schema.json";
        if (qEnvironmentVariableIsSet("TUMBLE_UPDATE_DOCS")) {
            QVERIFY(writeFileAtomically(file, jsonSchema()));
        }
        QVERIFY2(*readFile(file, kMaxFileBytes) == jsonSchema(), "run scene_tests with TUMBLE_UPDATE_DOCS=1");
    }
};

TUMBLE_TEST(FileTest)

} // namespace tumble::scene

#include "file_test.moc"
