#include "core/assets/asset_cache.h"
#include "core/assets/reader_process.h"
#include "core/base/platform.h"
#include "tests/assets/brick_pairs.h"
#include "tests/assets/meshes.h"
#include "tests/support/suite.h"

using namespace tumble;
using namespace tumble::assets;
using namespace tumble::test;
using namespace std::chrono_literals;

class ModelTreeTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    ModelSource ball() const { return {scratch_.write("ball.obj", objText(ballMesh(1.0f)))}; }

private slots:
    void aFileGivesItsUnitAxesAndInstances_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<float>("unit");
        QTest::addColumn<bool>("zUp");
        QTest::newRow("inches.fbx") << inchFbx() << 0.0254f << false;
        QTest::newRow("CRLF.FBX") << QByteArray("\xEF\xBB\xBF" + inchFbx().replace("\n", "\r\n")) << 0.0254f << false;
        QTest::newRow("centimetres.dae") << centimetreCollada() << 0.01f << true;
        QTest::newRow("marked.DAE") << QByteArray("\xEF\xBB\xBF" + centimetreCollada()) << 0.01f << true;
        const QString wide = QChar(QChar::ByteOrderMark) + QString(centimetreCollada());
        QTest::newRow("utf-16.dae") << QByteArray(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size()) << 0.01f
                                    << true;
        QTest::newRow("millimetres.3mf") << package3mf("") << 0.001f << true;
        QTest::newRow("feet.3MF") << package3mf(R"(unit="foot")") << 0.3048f << true;
    }

    void aFileGivesItsUnitAxesAndInstances()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(float, unit);
        QFETCH(bool, zUp);
        const ModelSource source{scratch_.write(QTest::currentDataTag(), bytes.toStdString())};
        const Vec3 brick = unit * (zUp ? Vec3(2.0f, 6.0f, 4.0f) : Vec3(2.0f, 4.0f, 6.0f));
        const Result<Model> whole = loadModel(source);
        QVERIFY2(whole, whole ? "" : whole.error().message.c_str());
        VERIFY_NEAR(whole->bounds.size(), brick + Vec3(10.0f * unit, 0.0f, 0.0f), 1e-5);
        QVERIFY(whole->divisible && whole->health.watertight() && unitDoubt(source, *whole).empty());

        const Result<ModelTree> tree = loadModelTree(source);
        QCOMPARE(tree->parts.size(), 1U);
        QCOMPARE(tree->roots.size(), 2U);
        VERIFY_NEAR(tree->parts.begin()->second->bounds.size(), brick, 1e-5);
        const ModelNode& far = tree->nodes[tree->roots[1]];
        QCOMPARE(far.part, tree->parts.begin()->first);
        VERIFY_NEAR(far.pose.position, Vec3(10.0f * unit, 0.0f, 0.0f), 1e-5);

        const std::filesystem::path cut =
            scratch_.write(std::string("cut ") + QTest::currentDataTag(), bytes.left(bytes.size() / 2).toStdString());
        QVERIFY(loadModel({cut}).error().message.starts_with(cut.string() + ": "));
    }

    void aPartIsFoundByItsName()
    {
        AssetCache cache;
        const std::filesystem::path file = scratch_.write("pair.fbx", inchFbx().toStdString());
        QCOMPARE((*cache.model({.file = file, .part = "near"}))->mesh->triangles.size(), 12U);
        QVERIFY(cache.model({.file = file, .part = "rear"}).error().message.find("\"rear\"") != std::string::npos);
    }

    void progressRisesAndCanCancel()
    {
        std::vector<float> shares;
        QVERIFY(loadModel(ball(), [&](float share) {
            shares.push_back(share);
            return true;
        }));
        QVERIFY(std::ranges::is_sorted(shares) && shares.front() == 0.0f && shares.back() == 1.0f);
        QVERIFY(loadModel(ball(), [](float) { return false; }).error().message.ends_with("cancelled"));
    }

    void aReaderPastItsTimeIsStopped()
    {
        const std::string message = askReader(ball(), Reading::Whole, {}, {.time = 0ms}).error().message;
        QVERIFY2(message.starts_with(ball().file.string() + ": reading took longer"), message.c_str());
    }

#ifndef TUMBLE_SANITIZED // which lifts the limit
    void aReaderPastItsMemoryIsStopped()
    {
        const ModelSource big{
            scratch_.write("big.obj", objText(brickMesh(Vec3(1.0f))) + '#' + std::string(8 << 20, '.'))};
        QVERIFY(loadModel(big));
        const std::string message = askReader(big, Reading::Whole, {}, {.memoryBytes = 4 << 20}).error().message;
        QCOMPARE(message, big.file.string() + ": reading it needs more than the limit of 4 MiB of memory");
    }
#endif

    void aChildThatDiesIsNoticed()
    {
        std::string answer;
        const auto goOn = [] { return true; };
        QCOMPARE(*runChild("/bin/sh", {"-c", "printf half >&3; kill -KILL $$"}, 10s, answer, goOn), ChildEnd::Crashed);
        QCOMPARE(answer, std::string("half"));
        QVERIFY(!runChild(scratch_.path("absent"), {}, 10s, answer, goOn));
    }

    void noPieceOfAnAnswerPassesForAll()
    {
        const std::string answer = pack(loadModelTree({scratch_.write("pair.fbx", inchFbx().toStdString())}));
        QCOMPARE((*unpack(answer).value()).nodes.size(), 2U);
        for (std::size_t length = 0; length < answer.size(); ++length) {
            QVERIFY(!unpack(answer.substr(0, length)));
        }
    }
};

TUMBLE_TEST(ModelTreeTest)
#include "model_tree_test.moc"
