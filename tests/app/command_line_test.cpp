#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace tumble;
using namespace tumble::test;

namespace {

enum class Screen { None, Dead, Live };

struct Outcome {
    int status = -1; // stays so after a crash
    QJsonValue report;
    QString errors;
};

std::string sceneText(const std::string& objects)
{
    return R"({"format": "tumble-scene", "version": 1, "objects": [)" + objects + "]}";
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Outcome tumble(const QString& arguments, Screen display = Screen::None, const QString& programs = {}) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CACHE_HOME", QString::fromStdString(scratch_.path("cache").string()));
        if (display != Screen::Live) {
            for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
                environment.remove(name);
            }
        }
        if (!programs.isEmpty()) {
            environment.insert("PATH", programs);
        }
        if (display == Screen::Dead) {
            environment.insert("DISPLAY", "not a display");
        }
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(scratch_.path().string()));
        process.start(TUMBLE_PROGRAM, QProcess::splitCommand(arguments + " --json"));
        const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, QJsonDocument::fromJson(process.readAllStandardOutput()).object(),
                process.readAllStandardError()};
    }

    QStringList lines(const std::string& file) const
    {
        return QString::fromStdString(scratch_.read(file)).split('\n', Qt::SkipEmptyParts);
    }

private slots:
    void initTestCase()
    {
        scratch_.write("fall.tumble", sceneText(R"({"id": "ball", "shape": {"type": "sphere"}, "body": {}})"));
        scratch_.write("wet.tumble",
                       sceneText(R"({"id": "=sea, \u0022deep\u0022", "fluid": {"size": [0.1, 0.1, 0.1]}})"));
        scratch_.write("cut.tumble", "{\n\"format\": ");
        scratch_.write("lost.tumble", sceneText(R"({"id": "statue", "shape": {"type": "mesh", "file": "gone.obj"}})"));
        scratch_.write("brick.obj", objText(brickMesh({100.0f, 20.0f, 50.0f})));
        scratch_.write("empty.obj", "");
    }

    void checkWarnsOfAPictureThatCannotBeRead()
    {
        scratch_.write("good.png", "P3 1 1 255 9 9 9\n");
        scratch_.write("bad.png", "no picture");
        scratch_.write("painted.tumble", sceneText(R"({"id": "wall", "shape": {},
            "look": {"texture": "good.png", "normalTexture": "bad.png"}})"));
        const QJsonArray warnings = tumble("check painted.tumble").report["warnings"].toArray();
        QCOMPARE(warnings.size(), 1);
        QVERIFY(warnings[0].toString().contains("bad.png: cannot read the texture"));
    }

    void aReplayReportsWhatTheRunDidAtAnyTimeWithoutItsFiles()
    {
        scratch_.write("prop.obj", objText(brickMesh({1.0f, 0.2f, 0.5f})));
        scratch_.write("prop.tumble", sceneText(R"({"id": "floor", "shape": {"type": "plane"}},
            {"id": "prop", "position": [0, 2, 0], "rotation": [20, 0, 30], "body": {},
             "shape": {"type": "mesh", "file": "prop.obj", "collider": "hull"}})"));
        const QString run = "run prop.tumble --at 1:prop.body.velocity.y=5 --seconds ";
        const Outcome early = tumble(run + "1.5");
        const Outcome whole = tumble(run + "4 --record prop.tumblerec");
        std::filesystem::remove(scratch_.path("prop.obj"));
        for (const auto& [flags, expected] : {std::pair{"", &whole}, std::pair{" --seek 1.5 --threads 1", &early}}) {
            const Outcome replay = tumble(QString("replay prop.tumblerec") + flags);
            QCOMPARE(replay.errors, QString());
            QCOMPARE(replay.report["world"]["hash"].toString().size(), 16);
            QCOMPARE(replay.report["world"]["hash"], expected->report["world"]["hash"]);
            QCOMPARE(replay.report["objects"], expected->report["objects"]);
        }
        QVERIFY(tumble("replay prop.tumblerec --seek 9").errors.contains("comes after the end, at 4 s"));
        const Outcome wrong = tumble("replay prop.tumble");
        QCOMPARE(wrong.status, 1);
        QVERIFY(wrong.errors.contains("prop.tumble: this is not a Tumble recording"));
    }

    void aSweepWritesARowForEachValueAndMarksTheRunThatFails()
    {
        const Outcome sweep =
            tumble("sweep fall.tumble --vary ball.body.mass=0:2:3 --seconds 1 --track ball.momentum.y --csv out.csv");
        QCOMPARE(sweep.status, 0);
        QCOMPARE(sweep.report["failed"].toInt(), 1);
        QVERIFY2(sweep.errors.contains("the run with ball.body.mass=0 failed"), qPrintable(sweep.errors));
        const QStringList rows = lines("out.csv");
        QCOMPARE(rows.size(), 4);
        QCOMPARE(rows[0], "ball.body.mass,ball.momentum.y,error");
        QVERIFY(rows[1].startsWith("0,,"));
        VERIFY_NEAR(rows[3].section(',', 1, 1).toDouble(), -2.0 * 9.81, 1e-3);

        const QString rest = " --seconds 1 --track ball.speed --csv out.csv";
        QVERIFY(tumble("sweep fall.tumble --vary ball.body.mas=1:2:3" + rest).errors.contains("did you mean \"mass\""));
        QCOMPARE(tumble("sweep fall.tumble --vary ball.body.mass=1:2" + rest).status, 2);
        const Outcome search = tumble("sweep fall.tumble --vary world.gravity.y=-10:-1:4 --find 3.3" + rest);
        VERIFY_NEAR(search.report["best"]["world.gravity.y"].toDouble(), -3.3, 1e-3);
    }

    void runEditsBeforeAndDuringAndTracksEveryStep()
    {
        const Outcome run =
            tumble("run fall.tumble --seconds 2 --set ball.body.mass=2 --at 1.5:world.gravity.y=-2 "
                   "--at 1:ball.body.velocity=0,0,0 --track ball.velocity.y --track ball.asleep --csv out.csv");
        QCOMPARE(run.status, 0);
        QCOMPARE(run.errors, QString());
        QCOMPARE(run.report["world"]["steps"].toInt(), 120);
        QCOMPARE(run.report["objects"]["ball"]["mass"].toDouble(), 2.0);
        VERIFY_NEAR(run.report["objects"]["ball"]["velocity"][1].toDouble(), -0.5 * 9.81 - 0.5 * 2.0, 1e-3);
        const QStringList rows = lines("out.csv");
        QCOMPARE(rows.size(), 122);
        QCOMPARE(rows.mid(0, 2), (QStringList{"time,ball.velocity.y,ball.asleep", "0,0,0"}));
        QCOMPARE(rows[61].section(',', 0, 0), "1");
        VERIFY_NEAR(rows[61].section(',', 1, 1).toDouble(), -9.81, 1e-3);
    }

    void fluidRunsWithNoDisplayAndItsNameStaysText()
    {
        for (const Screen display : {Screen::None, Screen::Dead}) {
            const Outcome run = tumble("run wet.tumble --steps 3 --points points.csv", display);
            QCOMPARE(run.status, 0);
            QCOMPARE(run.report["world"]["particles"].toString(), "cpu");
            QCOMPARE(run.errors, "warning: " + run.report["warnings"][0].toString() + "\n");
            QCOMPARE(lines("points.csv").size(), 9);
            QVERIFY(lines("points.csv")[1].startsWith("\"'=sea, \"\"deep\"\"\","));
        }
    }

    void fluidRunsOnTheGpuWhenThereIsOne()
    {
        const Outcome run = tumble("run wet.tumble --steps 3", Screen::Live);
        QCOMPARE(run.report["world"]["particles"].toString(), "gpu");
    }

    void failuresHaveTheirStatusAndNameTheCause_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        QTest::newRow("check cut.tumble") << 1 << "cut.tumble";
        QTest::newRow("check nothing.tumble") << 1 << "nothing.tumble";
        QTest::newRow("check lost.tumble") << 1 << "lost.tumble: statue.shape.file: ";
        QTest::newRow("run fall.tumble --steps 1 --set ball.body.mass=0") << 1 << "ball.body.mass";
        QTest::newRow("run fall.tumble --steps 1 --at 5:bal.body.mass=1") << 1 << "\"ball\"";
        QTest::newRow("run fall.tumble --steps 1 --track ball.colour --csv never") << 1 << "ball.colour";
        QTest::newRow("run fall.tumble --steps 1 --points no/folder.csv") << 1 << "no/folder.csv";
        QTest::newRow("import empty.obj -o never") << 1 << "empty.obj: the file is empty";
        QTest::newRow("export fall.tumble -o never") << 2 << ".glb";
        QTest::newRow("export lost.tumble -o never.glb") << 1 << "statue.shape.file";
        QTest::newRow("export fall.tumble -o never.ply") << 1 << "no fluid";
        QTest::newRow("bake brick.obj -o brick.obj") << 1 << "it is the input";
        QTest::newRow("bake brick.obj -o never --resolution 100000") << 1 << "limit";
        QTest::newRow("run fall.tumble") << 2 << "--seconds";
        QTest::newRow("run fall.tumble --sconds 1") << 2 << "--sconds";
        QTest::newRow("run fall.tumble --seconds 1 --steps 1") << 2 << "--steps";
        QTest::newRow("run fall.tumble --seconds nan") << 2 << "nan";
        QTest::newRow("run fall.tumble --steps 1 --at soon:ball.body.mass=1") << 2 << "SECONDS:PATH=VALUE";
        QTest::newRow("run fall.tumble --steps 1 --track ball.mass") << 2 << "--csv";
        QTest::newRow("render fall.tumble -o never --size 0x10") << 2 << "0x10";
        QTest::newRow("render fall.tumble -o never.mp4") << 2 << "--seconds";
        QTest::newRow("render fall.tumble -o never --camera ball") << 1 << "no camera";
        QTest::newRow("render fall.tumble -o never --follow nobody") << 1 << "nobody";
        QTest::newRow("render fall.tumble -o never") << 3 << "display";
        QTest::newRow("run wet.tumble --steps 1 --particles gpu") << 3 << "display";
    }

    void failuresHaveTheirStatusAndNameTheCause()
    {
        QFETCH(int, status);
        QFETCH(QString, words);
        const Outcome failed = tumble(QTest::currentDataTag(), Screen::Dead);
        QCOMPARE(failed.status, status);
        const QString error = failed.report["error"].toString();
        QVERIFY2(error.contains(words) && failed.errors.endsWith("error: " + error + "\n"), qPrintable(failed.errors));
        QVERIFY(!exists(scratch_.path("never")));
    }

    void saveAppliesEditsAndNeedsNoModels()
    {
        QCOMPARE(tumble("save lost.tumble -o found.tumble --set statue.shape.file=brick.obj").status, 0);
        QCOMPARE(tumble("check found.tumble").report["objects"].toInt(), 1);
    }

    void anImportedPartHasItsSizeAndMassFromAnotherFolder()
    {
        std::filesystem::create_directory(scratch_.path("scenes"));
        const Outcome imported = tumble("import brick.obj -o scenes/part.tumble --unit mm --up z --body dynamic");
        QCOMPARE(imported.report["triangles"].toInt(), 12);
        QVERIFY(imported.report["watertight"].toBool() && imported.errors.isEmpty());
        VERIFY_NEAR(imported.report["size"][1].toDouble(), 0.05, 1e-7);
        QVERIFY(scratch_.read("scenes/part.tumble").find("\"../brick.obj\"") != std::string::npos);
        VERIFY_NEAR(tumble("run scenes/part.tumble --steps 0").report["objects"]["brick"]["mass"].toDouble(), 0.1,
                    1e-5);
    }

    void anExportComesBackWithItsPhysicsUnlessMerged()
    {
        const Outcome exported = tumble("export fall.tumble -o fall.glb --seconds 1 --fps 10 --set ball.body.mass=3");
        QCOMPARE(exported.report["frames"].toInt(), 11);
        QVERIFY(tumble("import fall.glb -o back.tumble").errors.contains("not carried: animations"));
        const QJsonValue ball = tumble("run back.tumble --seconds 1").report["objects"]["ball"];
        VERIFY_NEAR(ball["position"][1].toDouble(), -4.905, 1e-4);
        VERIFY_NEAR(ball["mass"].toDouble(), 3.0, 1e-6);
        QCOMPARE(tumble("import fall.glb -o back.tumble --merge").report["objects"].toInt(), 1);
    }

    void aRunKeepsItsFieldsAndEndsTheSameWhateverBecameOfThem()
    {
        scratch_.write("shore.tumble", sceneText(R"({"id": "rock", "sdf": {"resolution": 80},
            "shape": {"type": "mesh", "file": "brick.obj", "unit": "cm"}},
            {"id": "sea", "position": [0.5, 0.3, 0.25], "fluid": {"size": [0.2, 0.2, 0.2]}})"));
        const auto hash = [this] {
            const Outcome outcome = tumble("run shore.tumble --steps 10 --particles cpu");
            return outcome.report["world"]["hash"].toString() + outcome.errors;
        };
        const QString first = hash();
        QCOMPARE(first.size(), 16);
        const std::string entry = std::filesystem::directory_iterator(scratch_.path("cache/tumble/fields"))->path();
        const std::string whole = scratch_.read(entry);
        QCOMPARE(hash(), first);
        scratch_.write(entry, whole.substr(0, 100) + std::string(whole.size() - 100, '\0'));
        QCOMPARE(hash(), first);
        QVERIFY(scratch_.read(entry) == whole);
        std::filesystem::remove_all(scratch_.path("cache/tumble"));
        scratch_.write("cache/tumble", "a file where the folder should be");
        QCOMPARE(hash(), first);
    }

    void bakeWritesEveryVoxel()
    {
        const Outcome baked = tumble("bake brick.obj -o brick.nrrd --resolution 25 --unit cm");
        VERIFY_NEAR(baked.report["voxelSize"].toDouble(), 0.05, 1e-6);
        const QJsonValue voxels = baked.report["voxels"];
        const std::string bytes = scratch_.read("brick.nrrd");
        QCOMPARE(voxels[0].toInt(), 25);
        QCOMPARE(bytes.size() - bytes.find("\n\n") - 2, sizeof(float) * 25 * voxels[1].toInt() * voxels[2].toInt());
    }

    void renderShowsTheSceneAtTheGivenTime()
    {
        scratch_.write("shot.tumble", sceneText(R"({"id": "eye", "position": [0, -4.9, 6], "camera": {}},
            {"id": "ball", "shape": {"type": "sphere"}, "body": {}, "look": {"color": [1, 0, 0]}})"));
        for (const int seconds : {0, 1}) {
            const Outcome drawn = tumble(
                "render shot.tumble -o shot.png --size 64x48 --seconds " + QString::number(seconds), Screen::Live);
            QVERIFY2(drawn.status == 0, qPrintable(drawn.errors));
            QCOMPARE(drawn.report["visible"].toInt(), seconds);
            const QImage picture(QString::fromStdString(scratch_.path("shot.png").string()));
            QCOMPARE(picture.size(), QSize(64, 48));
            QCOMPARE(qRed(picture.pixel(32, 24)) > 2 * qBlue(picture.pixel(32, 24)), seconds == 1);
        }
    }

    void aSequenceShowsEvenTimesWhateverTheStepRate()
    {
        // It crosses 5 pixels in each frame of the video, and steps are 3⅓ frames long.
        scratch_.write("cross.tumble", sceneText(R"({"id": "eye", "position": [0, 0, 50], "camera": {"fov": 11.42}},
            {"id": "ball", "position": [-4, 0, 0], "shape": {"type": "sphere"}, "body": {"velocity": [25, 0, 0]},
             "look": {"color": [1, 0, 0]}})"));
        const QString film = "render cross.tumble --size 100x100 --quality low --set world.gravity.y=0 --set "
                             "world.stepRate=15 --seconds 0.16 --fps 50 -o ";
        QCOMPARE(tumble(film + "free.png", Screen::Live).report["frames"].toInt(), 8);
        QCOMPARE(tumble(film + "held.png --follow ball --speed 2", Screen::Live).report["frames"].toInt(), 4);
        const auto isRedAt = [this](const std::string& name, int frame, int x) {
            const QImage picture(scratch_.path(name + "_000" + std::to_string(frame) + ".png").c_str());
            return qRed(picture.pixel(x, 50)) > 2 * qBlue(picture.pixel(x, 50));
        };
        for (int frame = 0; frame < 8; ++frame) {
            const int middle = 10 + 5 * frame;
            QVERIFY(isRedAt("free", frame, middle - 3) && isRedAt("free", frame, middle + 2));
            QVERIFY(isRedAt("held", frame / 2, 7) && isRedAt("held", frame / 2, 12));
        }
    }

    void ffmpegEncodesEachFormatAndIsNamedWhenMissing()
    {
        const QString film = "render fall.tumble --size 33x21 --quality low --seconds 0.5 --fps 10 --output=";
        for (const char* name : {"-a; b.mp4", "a.webm", "a.GIF"}) {
            const Outcome made = tumble(film + "\"" + name + "\"", Screen::Live);
            QVERIFY2(made.status == 0, qPrintable(made.errors));
            QProcess probe;
            probe.start("ffprobe", {"-count_frames", "-show_entries", "stream=nb_read_frames,r_frame_rate", "-of",
                                    "csv=p=0", scratch_.path(name).c_str()});
            QVERIFY(probe.waitForFinished());
            QCOMPARE(probe.readAllStandardOutput().trimmed(), "10/1,5");
        }
        QProcess decoder;
        decoder.start("ffmpeg",
                      {"-i", scratch_.path("a.webm").c_str(), "-frames:v", "1", scratch_.path("a.png").c_str()});
        QVERIFY(decoder.waitForFinished());
        const QImage even(scratch_.path("a.png").c_str());
        QVERIFY(even.size() == QSize(34, 22) && qGray(even.pixel(33, 21)) > 60); // with no black edge
        const std::string before = scratch_.read("a.webm");
        const Outcome missing = tumble(film + "a.webm", Screen::Live, scratch_.path().c_str());
        QVERIFY(missing.status == 1 && missing.errors.contains("a.webm: ffmpeg is needed"));
        permissions(scratch_.write("ffmpeg", "#!/bin/sh\necho No space left >&2; exit 1"), std::filesystem::perms::all);
        const Outcome failed = tumble(film + "a.webm", Screen::Live, scratch_.path().c_str());
        QVERIFY(failed.status == 1 && failed.errors.contains("ffmpeg failed: No space left"));
        QCOMPARE(scratch_.read("a.webm"), before);
    }
};

TUMBLE_TEST(CommandLineTest)
#include "command_line_test.moc"
