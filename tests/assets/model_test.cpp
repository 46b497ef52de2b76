#include "core/assets/asset_cache.h"
#include "core/assets/triangle_tree.h"
#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;

namespace {

const Vec3 kSize(1.5f, 2.25f, 0.5f);

template <class T>
QByteArray raw(const T& value)
{
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

QByteArray words(Vec3 v)
{
    return QByteArray::number(v.x) + ' ' + QByteArray::number(v.y) + ' ' + QByteArray::number(v.z) + '\n';
}

QByteArray brickObj()
{
    return QByteArray::fromStdString(objText(brickMesh(kSize)));
}

QByteArray brickStl(bool binary)
{
    const TriangleMesh mesh = brickMesh(kSize);
    QByteArray bytes = binary ? QByteArray("solid brick").leftJustified(80) + raw(std::uint32_t{12}) : "solid brick\n";
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const Corners corners = cornersOf(mesh, face);
        if (binary) {
            bytes += raw(Vec3(0.0f)) + raw(corners) + raw(std::uint16_t{0});
        } else {
            bytes += "facet normal 0 0 0\nouter loop\nvertex " + words(corners[0]) + "vertex " + words(corners[1]) +
                     "vertex " + words(corners[2]) + "endloop\nendfacet\n";
        }
    }
    return binary ? bytes : QByteArray(bytes + "endsolid brick\n");
}

QByteArray brickPly(bool binary)
{
    const TriangleMesh mesh = brickMesh(kSize);
    QByteArray bytes = QByteArray("ply\nformat ") + (binary ? "binary_little_endian" : "ascii") +
                       " 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\n"
                       "element face 12\nproperty list uchar int vertex_indices\nend_header\n";
    for (const Vec3& vertex : mesh.vertices) {
        bytes += binary ? raw(vertex) : words(vertex);
    }
    for (const TriangleMesh::Triangle& face : mesh.triangles) {
        bytes += binary ? QByteArray('\3' + raw(face)) : QByteArray("3 " + words(Vec3(face[0], face[1], face[2])));
    }
    return bytes;
}

/// A unit cube that its nodes stretch, mirror and move, with a colour and an embedded picture.
QByteArray brickGltf(std::uint32_t firstIndex = 0)
{
    TriangleMesh mesh = brickMesh(Vec3(1.0f));
    mesh.triangles[0][0] = firstIndex;
    const QByteArray buffer = QByteArray(reinterpret_cast<const char*>(mesh.vertices.data()), 96) +
                              QByteArray(reinterpret_cast<const char*>(mesh.triangles.data()), 144);
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 0, 0], "children": [1]}, {"mesh": 0, "scale": [-1.5, 2.25, 0.5]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.214, 0, 1], "baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "data:image/png;base64,cGljdHVyZXM="}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5125, "count": 36, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 144}],
        "buffers": [{"byteLength": 240, "uri": "data:application/octet-stream;base64,)" +
           buffer.toBase64() + "\"}]}";
}

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Result<Model> load(const std::string& name, const QByteArray& bytes) const
    {
        return loadModel({scratch_.write(name, bytes.toStdString())});
    }

private slots:
    void everySpellingGivesTheSameBrick_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QString wide = QString::fromLatin1(brickObj());
        QTest::newRow("plain.obj") << brickObj();
        QTest::newRow("Zïegel 1.OBJ") << QByteArray("\xEF\xBB\xBF" + brickObj().replace("\n", "\r\n"));
        QTest::newRow("upper.obj") << brickObj().toUpper();
        QTest::newRow("upper.ply") << brickPly(false).toUpper().replace("\n", "\r\n");
        QTest::newRow("old mac.obj") << brickObj().replace("\n", "\r");
        QTest::newRow("no last newline.obj") << brickObj().trimmed();
        QTest::newRow("utf-16.obj") << QByteArray(
            "\xFF\xFE" + QByteArray(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size()));
        QTest::newRow("inside out.obj") << QByteArray::fromStdString(objText(flipped(brickMesh(kSize))));
        QTest::newRow("text.stl") << brickStl(false);
        QTest::newRow("upper.STL") << brickStl(false).toUpper();
        QTest::newRow("empty solid.stl") << QByteArray("solid none\nendsolid none\n" + brickStl(false));
        QTest::newRow("commas.stl") << brickStl(false).replace('.', ',');
        QTest::newRow("binary.stl") << brickStl(true);
        QTest::newRow("padded.stl") << QByteArray(brickStl(true) + "\r\n");
        QTest::newRow("text.ply") << brickPly(false);
        QTest::newRow("binary.ply") << brickPly(true);
        QTest::newRow("nodes.gltf") << brickGltf();
    }

    void everySpellingGivesTheSameBrick()
    {
        QFETCH(QByteArray, bytes);
        const Result<Model> model = load(QTest::currentDataTag(), bytes);
        QVERIFY2(model, model ? "" : model.error().message.c_str());
        VERIFY_NEAR(model->bounds.size(), kSize, 1e-6);
        QCOMPARE(model->mesh->vertices.size(), 8U);
        QCOMPARE(model->mesh->triangles.size(), 12U);
        QVERIFY(model->health.watertight() && model->warnings.empty());
        VERIFY_NEAR(TriangleTree(*model->mesh).winding(model->bounds.center()), 1.0, 0.05);
        // Four corners per side, each with the side's outward normal.
        QCOMPARE(model->parts.at(0).vertices.size(), 24U);
        for (const ModelVertex& vertex : model->parts[0].vertices) {
            VERIFY_NEAR(glm::dot(vertex.normal, glm::sign(vertex.position - model->bounds.center())), 1.0, 1e-5);
        }
    }

    void damagedFilesAreRefusedByName_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("empty.obj") << QByteArray();
        QTest::newRow("prose.obj") << QByteArray("Dear reader, this is no model at all.\n");
        QTest::newRow("points.obj") << QByteArray("v 0 0 0\nv 1 0 0\nv 0 1 0\n");
        QTest::newRow("index.obj") << QByteArray(brickObj() + "f 1 2 99\n");
        QTest::newRow("nan.obj") << QByteArray("v nan 0 0\n" + brickObj());
        QTest::newRow("huge.obj") << QByteArray("v 1e38 0 0\n" + brickObj());
        QTest::newRow("cut.obj") << brickObj().chopped(3);
        QTest::newRow("cut second solid.stl") << QByteArray(brickStl(false) + brickStl(false).chopped(200));
        QTest::newRow("cut text.stl") << brickStl(false).chopped(200);
        QTest::newRow("cut binary.stl") << brickStl(true).chopped(50);
        QTest::newRow("cut text.ply") << brickPly(false).chopped(12);
        QTest::newRow("cut binary.ply") << brickPly(true).chopped(3);
        QTest::newRow("index.ply") << QByteArray(brickPly(false).chopped(2) + "99\n");
        QTest::newRow("cut.gltf") << brickGltf().chopped(100);
        QTest::newRow("index.gltf") << brickGltf(99);
        QTest::newRow("unknown.xyz123") << QByteArray("1 2 3");
    }

    void damagedFilesAreRefusedByName()
    {
        QFETCH(QByteArray, bytes);
        const Result<Model> model = load(QTest::currentDataTag(), bytes);
        QVERIFY(!model);
        QVERIFY(model.error().message.starts_with(scratch_.path(QTest::currentDataTag()).string() + ": "));
    }

    void gltfKeepsItsPlaceColourAndPicture()
    {
        const Result<Model> model = load("brick.gltf", brickGltf());
        VERIFY_NEAR(model->bounds.min, Vec3(8.5f, 0.0f, 0.0f), 1e-6);
        QCOMPARE(model->health.flippedFaces, 0);
        VERIFY_NEAR(model->parts[0].color, Vec3(1.0f, 0.5f, 0.0f), 0.002);
        QCOMPARE(*model->parts[0].texture, std::string("pictures"));
    }

    void materialsKeepTheirFinish()
    {
        const QByteArray gltf =
            brickGltf().replace(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.214, 0, 1],)", R"(
            {"alphaMode": "BLEND", "emissiveFactor": [0, 0.5, 0], "normalTexture": {"index": 0, "scale": 2},
             "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25], "roughnessFactor": 0.3,
                                      "metallicRoughnessTexture": {"index": 0},)");
        const ModelFinish glass = *load("glass.gltf", gltf)->parts[0].finish;
        VERIFY_NEAR(Vec3(glass.metalness, glass.roughness, glass.opacity), Vec3(1.0f, 0.3f, 0.25f), 1e-6);
        QVERIFY(glass.glow.g == 0.5f && glass.normalScale == 2.0f && glass.normalTexture && glass.metalRoughTexture);

        scratch_.write("old.mtl", "newmtl old\nKd 1 0 0\nNs 30\nd 0.5\nmap_Kd gone.png\n");
        const Result<Model> old = load("old.obj", "mtllib old.mtl\nusemtl old\n" + brickObj());
        const ModelFinish phong = *old->parts[0].finish;
        VERIFY_NEAR(Vec3(phong.metalness, phong.roughness, phong.opacity), Vec3(0.0f, 0.5f, 0.5f), 1e-6);
        QVERIFY(old->parts[0].texture->empty() && old->warnings.at(0).find("gone.png") != std::string::npos);
    }

    void aTextureIsFoundDespiteItsSpellingAndAMissingLibraryWarns()
    {
        std::filesystem::create_directory(scratch_.path("maps"));
        scratch_.write("maps/wood.png", "grain");
        scratch_.write("brick.mtl", "newmtl wood\nmap_Kd Maps\\WOOD.png\n");
        const Result<Model> found = load("a.obj", "mtllib brick.mtl\nusemtl wood\n" + brickObj());
        QVERIFY(found->parts[0].texture && *found->parts[0].texture == "grain");
        const Result<Model> bare = load("b.obj", "mtllib gone.mtl\n" + brickObj());
        QVERIFY(bare->parts[0].plain && bare->warnings.at(0).find("gone.mtl") != std::string::npos);
    }

    void unitAndUpAxisApplyAndAnOddSizeIsQuestioned()
    {
        const ModelSource plain{scratch_.write("part.obj", objText(brickMesh({100.0f, 20.0f, 50.0f})))};
        const ModelSource stated{plain.file, 0.001f, true};
        const Result<Model> model = loadModel(stated);
        VERIFY_NEAR(model->bounds.min, Vec3(0.0f, 0.0f, -0.02f), 1e-7);
        VERIFY_NEAR(model->bounds.max, Vec3(0.1f, 0.05f, 0.0f), 1e-7);
        QVERIFY(unitDoubt(stated, *model).empty());
        QVERIFY(unitDoubt(plain, *loadModel(plain)).find("mm") != std::string::npos);
    }

    void healthCountsOpenEdgesFlippedFacesAndParts()
    {
        TriangleMesh mesh = joined(flipped(brickMesh(kSize), 5), sheetMesh(1.0f));
        const MeshHealth health = orientFaces(mesh).health;
        QCOMPARE(health.openEdges, 4);
        QCOMPARE(health.flippedFaces, 3);
        QCOMPARE(health.parts, 2);
        QVERIFY(mesh.triangles == joined(brickMesh(kSize), sheetMesh(1.0f)).triangles);
    }

    void theCacheLoadsOnceUntilTheFileChanges()
    {
        AssetCache cache;
        const ModelSource source{scratch_.path("cached.obj")};
        QVERIFY(!cache.model(source) && !cache.loadedModel(source));
        scratch_.write("cached.obj", objText(brickMesh(kSize)));
        const ModelPtr first = *cache.model(source);
        QVERIFY(*cache.model(source) == first && cache.loadedModel(source) == first);
        scratch_.write("cached.obj", objText(sheetMesh(1.0f)));
        QCOMPARE((*cache.model(source))->mesh->triangles.size(), 2U);
    }
};

TUMBLE_TEST(ModelTest)
#include "model_test.moc"
