#include "render/frame/levels_of_detail.h"
#include "tests/render/gl_table.h"
#include "tests/render/studio.h"

namespace tumble::test {
namespace {

/// Counts what reaches the driver, by standing in Qt's table of the current context's OpenGL functions.
class DriverTap {
public:
    struct Counts {
        int drawCalls;
        int uniformUploads;
        std::int64_t triangles;
        std::int64_t bytes;
        bool sentUniforms;
    };
    static inline Counts counts{};

    DriverTap()
    {
        counts = {};
        auto& basic = table_.basic();
        tap<0>(basic.DrawArrays, [](GLenum, GLint, GLsizei count) { drew(count); });
        tap<1>(basic.DrawElements, [](GLenum, GLsizei count, auto...) { drew(count); });
        tap<2>(table_.extra().DrawArraysInstanced, [](GLenum, GLint, GLsizei count, GLsizei n) { drew(count, n); });
        tap<3>(table_.extra().DrawElementsInstanced,
               [](GLenum, GLsizei count, GLenum, auto, GLsizei n) { drew(count, n); });
        tap<4>(basic.BufferSubData, [](GLenum, auto, auto size, auto) { counts.bytes += size; });
        tap<5>(basic.TexSubImage2D, [](GLenum, GLint, GLint, GLint, GLsizei w, GLsizei h, GLenum, GLenum type, auto) {
            counts.bytes += std::int64_t{w} * h * (type == GL_FLOAT ? 16 : 4);
        });
        const auto sent = [](auto...) { counts.sentUniforms = true; };
        tap<6>(basic.UniformMatrix4fv, sent);
        tap<7>(basic.Uniform1i, sent);
        tap<8>(basic.Uniform1f, sent);
        tap<9>(basic.Uniform3fv, sent);
    }

private:
    template <int Number, class Note, class... Arguments>
    static void tap(void (*&entry)(Arguments...), Note /*note*/)
    {
        static void (*real)(Arguments...) = nullptr;
        real = entry;
        entry = [](Arguments... arguments) {
            Note()(arguments...);
            real(arguments...);
        };
    }

    static void drew(GLsizei vertices, GLsizei instances = 1)
    {
        ++counts.drawCalls;
        counts.triangles += std::int64_t{vertices / 3} * instances;
        counts.uniformUploads += std::exchange(counts.sentUniforms, false) ? 1 : 0;
    }

    GlTable table_;
};

/// Thirty in view and ten behind the camera.
RenderFrame row(const std::function<MeshPtr()>& mesh, bool isStatic)
{
    RenderFrame frame = frontView();
    frame.light.shadows = false;
    for (int i = 0; i < 40; ++i) {
        const Vec3 place(glm::ivec3(2 * (i % 10) - 9, 3 * (i / 10) - 3, i < 30 ? 0 : 30));
        frame.instances.push_back(placed(mesh(), place, Vec3(1.0f), Vec3(i / 40.0f, 0.5f, 0.2f)));
        frame.instances.back().isStatic = isStatic;
    }
    return frame;
}

} // namespace

class CostTest : public Studio {
    Q_OBJECT

    const Cost& meshes() const { return statistics_.of(Pass::Meshes); }

private slots:
    void theCountsAreWhatTheDriverWasSent()
    {
        RenderFrame frame = stillLife();
        frame.instances[0].selected = true;
        frame.instances[2].finish.opacity = 0.3f;
        frame.instances[3].texture = textureOf([](int x, int y) { return qRgb(16 * x, 16 * y, 0); });
        frame.lines = {{Vec3(0.0f), Vec3(1.0f)}};
        addParticles(frame, blockOf({0, 0, 1}, {4, 4, 4}, 0.1f));
        for (const FluidLook look : {FluidLook::Surface, FluidLook::Speed}) {
            settings_.fluid = look;
            frame.camera.fov += 1.0f; // Qt does not send a shader the numbers that it has already
            draw(frontView());        // makes its context current
            const DriverTap tap;
            draw(frame);
            QCOMPARE(statistics_.drawCalls, DriverTap::counts.drawCalls);
            QCOMPARE(statistics_.triangles, DriverTap::counts.triangles);
            QCOMPARE(statistics_.bytes, DriverTap::counts.bytes);
            QCOMPARE(statistics_.uniformUploads, DriverTap::counts.uniformUploads);
            QVERIFY(std::all_of(statistics_.passes.begin() + 1, statistics_.passes.end(),
                                [](const Cost& pass) { return pass.drawCalls > 0 && pass.cpuMs > 0.0f; }));
            QVERIFY(statistics_.gpuMs > 0.0f);
        }
    }

    void cullingAndInstancingSaveWorkAndChangeNoPixel()
    {
        const RenderFrame frame = row([box = boxMesh()] { return box; }, false);
        const QImage expected = draw(frame);
        QVERIFY(meshes().drawCalls == 1 && meshes().triangles == 30 * 12);
        settings_.instancing = false;
        QCOMPARE(draw(frame), expected);
        QCOMPARE(meshes().drawCalls, 30);
        settings_.culling = false;
        QCOMPARE(draw(frame), expected);
        QCOMPARE(meshes().triangles, 40 * 12);
    }

    void mergedMeshesAreOneCallAndCanStillBeMovedAndSelected()
    {
        RenderFrame frame = row(boxMesh, true);
        draw(frame);
        frame.instances[3].transform[3].y += 1.0f;
        frame.instances[5].selected = true;
        const QImage merged = draw(frame);
        QVERIFY(meshes().drawCalls == 1 && statistics_.merged == 40);
        settings_.merging = false;
        QCOMPARE(draw(frame), merged);
        QCOMPARE(meshes().drawCalls, 30);
    }

    void onlyWhatMovedIsSentAgainAndBuffersAreUsedAgain()
    {
        RenderFrame frame = row([box = boxMesh()] { return box; }, false);
        draw(frame);
        frame.camera.pose.position.x += 0.1f;
        draw(frame);
        QVERIFY(statistics_.moved == 0 && statistics_.of(Pass::Upload).bytes == 0);
        const std::int64_t memory = statistics_.memory;
        frame.instances[7] = placed(frame.instances[7].mesh, {0, -7, 0}, Vec3(1.0f));
        QVERIFY(isRed(at(draw(frame), 0, -7)));
        QVERIFY(statistics_.moved == 1 && statistics_.of(Pass::Upload).bytes == 64);
        QVERIFY(statistics_.buffersMade == 0 && statistics_.memory == memory);
    }

    void aFrozenFrustumGoesOnCullingForItsOwnView()
    {
        RenderFrame frame = row([box = boxMesh()] { return box; }, false);
        settings_.frozenCamera = frame.camera;
        frame.camera.pose.position.z = 80.0f;
        draw(frame);
        QVERIFY(statistics_.culled == 10 && statistics_.of(Pass::Lines).triangles == 16);
    }

    void aModelLosesTrianglesAsItShrinksButKeepsItsOutline()
    {
        Mesh ball = *sphereMesh();
        ball.coarser = nullptr;
        ball.error = 0.0f;
        const MeshPtr model = withLevelsOfDetail(ball);
        const std::vector small{placed(model, Vec3(0.0f), Vec3(1.5f))};
        const int covered = countPixels(draw(small), isRed);
        QVERIFY(12 * meshes().triangles <= std::ssize(ball.indices));
        settings_.levelsOfDetail = false;
        VERIFY_NEAR(countPixels(draw(small), isRed), covered, 0.05 * covered);
        QCOMPARE(3 * meshes().triangles, std::ssize(ball.indices));
    }
};

TUMBLE_TEST(CostTest)

} // namespace tumble::test

#include "cost_test.moc"
