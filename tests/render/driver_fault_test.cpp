#include "render/compute/gpu_solver_factory.h"
#include "tests/fluid/fluid_scenes.h"
#include "tests/render/gl_table.h"
#include "tests/render/studio.h"

namespace tumble::test {
namespace {

/// Makes the driver itself refuse each new buffer, by asking for more than any machine has.
void exhaust(const GlTable& table)
{
    static const auto real = table.basic().BufferData;
    table.basic().BufferData = [](GLenum target, qopengl_GLsizeiptr, const void*, GLenum usage) {
        real(target, qopengl_GLsizeiptr{1} << 50, nullptr, usage);
    };
}

bool says(const Status& status, std::string_view words)
{
    return !status && status.error().message.find(words) != std::string::npos;
}

} // namespace

/// The engine goes on on the CPU when a solver says that it has failed. These test that the real one does say so.
class DriverFaultTest : public Studio {
    Q_OBJECT

    std::vector<fluid::Solid> solids_;
    std::unique_ptr<fluid::ParticleSolver> solver_;

    /// Leaves the solver's context current.
    bool startSolver()
    {
        solids_ = {floorSolid()};
        const auto factory = render::gpuSolverFactory(render::ComputeApi::OpenGL);
        auto made = factory ? (*factory)() : factory.error();
        solver_ = made ? std::move(*made) : nullptr;
        return solver_ && solver_->addBlock(blockTo(Vec3(0.3f)), solids_) && runFor(*solver_, kStep, solids_);
    }

private slots:
    void cleanup() { solver_.reset(); }

    void aSolverThatRunsOutOfMemorySaysSoAndKeepsItsWater()
    {
        const std::array<std::function<Status()>, 4> needs{
            [this] {
                return solver_->add({{Particle{}}, {0}});
            },
            [this] { return solver_->addBlock(blockTo(Vec3(0.6f)), solids_); },
            [this] { return solver_->setSettings({.grainFriction = 0.5f}); },
            [this] { return runFor(*solver_, kStep, solids_); }};
        for (const auto& need : needs) {
            QVERIFY(startSolver());
            const fluid::ParticleState before = solver_->read();
            solids_.push_back(sphereSolid(Vec3(0.4f), 0.1f));
            solids_.back().velocity.x = 2.0f; // so that it loosens the water, which takes memory
            const GlTable table;
            exhaust(table);
            QVERIFY(says(need(), "out of memory"));
            QVERIFY(solver_->failed() && !before.particles.empty() && solver_->read() == before);
        }
    }

    void waterThatWasJustPouredOutlivesTheDevice()
    {
        QVERIFY(startSolver() && solver_->restore({}) && solver_->addBlock(blockTo(Vec3(0.2f)), solids_));
        const GlTable table;
        table.extra().DispatchCompute = [](GLuint, GLuint, GLuint) {};
        QVERIFY(!runFor(*solver_, kStep, solids_));
        QCOMPARE(solver_->read().particles.size(), 4 * 4 * 4);
    }

    void aDeviceThatDoesNoWorkIsLost()
    {
        QVERIFY(startSolver());
        const GlTable table;
        table.extra().DispatchCompute = [](GLuint, GLuint, GLuint) {};
        QVERIFY(says(runFor(*solver_, kStep, solids_), "was lost"));
        QVERIFY(solver_->failed() && solver_->read().particles.empty());
    }

    void aDeviceThatForgetsItsParticlesIsLost()
    {
        for (const bool readsFirst : {false, true}) {
            QVERIFY(startSolver());
            QOpenGLExtraFunctions& gl = *QOpenGLContext::currentContext()->extraFunctions();
            GLint particles = 0;
            gl.glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 1, &particles);
            gl.glBindBuffer(GL_COPY_WRITE_BUFFER, particles);
            const std::vector<Particle> blank(solver_->count());
            gl.glBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(std::as_bytes(std::span(blank))), blank.data());
            QVERIFY(!readsFirst || solver_->read().particles.empty());
            QVERIFY(says(runFor(*solver_, kStep, solids_), "was lost"));
            QVERIFY(solver_->failed());
        }
    }

    void aRendererThatRunsOutOfMemorySaysSoAndRecovers()
    {
        const QImage expected = draw(stillLife());
        renderer_->freeMemory();
        {
            const GlTable table;
            exhaust(table);
            const auto drawn = renderer_->render(stillLife(), expected.size());
            QVERIFY(says(drawn ? Status(Done{}) : drawn.error(), "out of memory"));
        }
        QCOMPARE(draw(stillLife()), expected);
    }
};

TUMBLE_TEST(DriverFaultTest)

} // namespace tumble::test

#include "driver_fault_test.moc"
