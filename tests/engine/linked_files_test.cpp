#include "core/engine/linked_files.h"
#include "core/engine/packing.h"
#include "core/engine/scene_check.h"
#include "core/scene/scene_file.h"
#include "tests/assets/meshes.h"
#include "tests/engine/run.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::engine;
using namespace tumble::test;

namespace fs = std::filesystem;

namespace {

/// Two models of one name, whose materials have one name too.
scene::Document twoBricks(const Scratch& scratch)
{
    for (const auto& [folder, side, color] : {std::tuple{"a", 1.0f, "1 0 0"}, std::tuple{"b", 2.0f, "0 0 1"}}) {
        const std::string place = folder;
        fs::create_directories(scratch.path(place + "/maps"));
        scratch.write(place + "/brick.obj", "mtllib brick.mtl\nusemtl paint\n" + objText(brickMesh(Vec3(side))));
        scratch.write(place + "/brick.mtl", std::string("newmtl paint\nKd ") + color + "\nmap_Kd maps/paint.png\n");
        scratch.write(place + "/maps/paint.png", "paint " + place);
    }
    scratch.write("wood.png", "wood");
    return documentOf(R"({"id": "small", "shape": {"type": "mesh", "file": "a/brick.obj"}},
        {"id": "large", "shape": {"type": "mesh", "file": "b/brick.obj"}, "children": [
            {"id": "plank", "shape": {}, "look": {"texture": "wood.png"}}]})",
                      R"("gravity": [0, -1, 0])", scratch.path());
}

} // namespace

class LinkedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aPackedSceneNeedsNothingOutsideItsFolder()
    {
        const Scratch there;
        fs::create_directory(there.path("packed"));
        {
            const Scratch here;
            const Packed packed = must(packScene(twoBricks(here).scene(), there.path("packed/s.tumble")));
            QCOMPARE(packed.files, 7U);
            QVERIFY(packed.missing.empty());
        }
        fs::rename(there.path("packed"), there.path("moved"));
        const scene::Document document = must(scene::loadScene(there.path("moved/s.tumble"))).document;
        QCOMPARE(document.scene().world().gravity.y, -1.0f);
        ShapeLibrary library;
        QVERIFY(must(checkScene(document.scene(), library)).empty());
        for (const auto& [id, side, paint] :
             {std::tuple{"small", 1.0f, "paint a"}, std::tuple{"large", 2.0f, "paint b"}}) {
            const assets::ModelPtr model = must(library.model(*document.scene().find(id)->shape));
            QCOMPARE(model->bounds.size().x, side);
            QCOMPARE(*model->parts[0].texture, paint);
        }
    }

    void packingReplacesNoOtherFileAndSaysWhatIsMissing()
    {
        const Scratch here;
        const Scratch there;
        const scene::Document document = twoBricks(here);
        fs::remove(here.path("b/brick.obj"));
        fs::create_directory(there.path("files"));
        there.write("files/wood.png", "mine");
        for (int time = 0; time < 2; ++time) {
            const Packed packed = must(packScene(document.scene(), there.path("s.tumble")));
            QCOMPARE(packed.missing, std::vector{document.scene().find("large")->shape->file});
        }
        QCOMPARE(there.read("files/wood.png"), "mine");
        QCOMPARE(there.read("files-2/wood.png"), "wood");
        QVERIFY(!fs::exists(there.path("files-3")));

        there.write("blocked", "");
        const Result<Packed> refused = packScene(document.scene(), there.path("blocked/s.tumble"));
        QVERIFY(!refused && refused.error().message.find("blocked") != std::string::npos);
    }

    void filesThatMovedTogetherAreFoundTogether()
    {
        const Scratch scratch;
        scene::Document document = twoBricks(scratch);
        fs::create_directory(scratch.path("new"));
        fs::rename(scratch.path("a"), scratch.path("new/a"));
        fs::rename(scratch.path("b"), scratch.path("new/b"));
        ShapeLibrary library;
        QVERIFY(!checkScene(document.scene(), library));
        const Warnings lost = must(checkScene(document.scene(), library, LostModel::Allow));
        QVERIFY(lost.size() == 2 && lost[0].starts_with("small.shape.file: "));

        const Relinks relinks =
            relinksLike(document.scene(), document.scene().find("small")->shape->file, scratch.path("new/a/brick.obj"));
        QCOMPARE(relinks.size(), 2U);
        must(applyChecked(document, relink(document.scene(), relinks), library));
        QCOMPARE(document.scene().find("large")->shape->file, scratch.path("new/b/brick.obj"));
        QVERIFY(must(checkScene(document.scene(), library)).empty());
    }
};

TUMBLE_TEST(LinkedFilesTest)
#include "linked_files_test.moc"
