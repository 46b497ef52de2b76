#include "core/assets/side_files.h"
#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::test;
using namespace std::string_literals;

class SideFilesTest : public QObject {
    Q_OBJECT

    /// Each side file of a model in the folder "in", as "where it is > where its copy goes".
    static QStringList listed(const std::string& name, const std::string& bytes, const std::string& library = {})
    {
        const Scratch scratch;
        std::filesystem::create_directories(scratch.path("in/maps"));
        for (const char* file : {"in/maps/Oak bark.png", "in/data.bin", "in/unused.png", "far.png"}) {
            scratch.write(file, "x");
        }
        scratch.write("in/wood.mtl", library);
        QStringList found;
        for (const assets::SideFile& side : assets::placedSideFilesOf(scratch.write("in/" + name, bytes))) {
            found << QString::fromStdString(side.file.lexically_relative(scratch.path()).string() + " > " +
                                            side.place.string());
        }
        return found;
    }

    const QString bark_ = "in/maps/Oak bark.png > maps/Oak bark.png";

private slots:
    void anObjLeadsToItsLibraryAndThatToItsTextures()
    {
        const std::string library = "newmtl a\r\nmap_Kd -s 1 1 1 MAPS\\oak bark.PNG\r\nbump ../far.png\r\n"
                                    "map_Ks gone.png\r\nmap_Ke maps/Oak bark.png";
        const QStringList wanted{"in/wood.mtl > wood.mtl", bark_, "far.png > far.png"};
        QCOMPARE(listed("tree.obj", "mtllib C:\\art\\wood.mtl\nv 0 0 0\n", library), wanted);
        QCOMPARE(listed("wood.obj", "mtllib renamed.mtl\n", library), wanted);
    }

    void gltfNamesBuffersAndImages()
    {
        const std::string json = R"({"buffers": [{"uri": "data.bin"}, {"uri": "data:;base64,AAAA"}, {}],
                                     "images": [{"uri": "maps/Oak%20bark.png"}, {"uri": 7}]})";
        const QStringList wanted{"in/data.bin > data.bin", bark_};
        QCOMPARE(listed("a.gltf", json), wanted);
        const std::string glb = "glTF\2\0\0\0\0\0\0\0"s + static_cast<char>(json.size()) + "\0\0\0JSON"s + json + "BIN";
        QCOMPARE(listed("a.glb", glb), wanted);
        QVERIFY(listed("cut.glb", glb.substr(0, 14)).isEmpty() && listed("cut.gltf", json.substr(0, 40)).isEmpty());
    }

    void otherFormatsNameTextures()
    {
        QCOMPARE(listed("a.dae", "<image><init_from> ./maps/Oak%20bark.png </init_from></image>"), {bark_});
        QCOMPARE(listed("a.fbx", "RelativeFilename: \"maps\\Oak bark.png\"\n"), {bark_});
        QCOMPARE(listed("b.fbx", "\x10RelativeFilenameS\x11\0\0\0maps\\Oak bark.pngmore"s), {bark_});
        QCOMPARE(listed("a.ply", "ply\nformat ascii 1.0\ncomment TextureFile maps/Oak bark.png\nend_header\n"),
                 {bark_});
    }
};

TUMBLE_TEST(SideFilesTest)
#include "side_files_test.moc"
