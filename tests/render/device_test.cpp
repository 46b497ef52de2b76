#include "render/rhi/device.h"
#include "tests/support/suite.h"

namespace tumble::test {

class DeviceTest : public QObject {
    Q_OBJECT

private slots:
    void missingVersionIsAnError()
    {
        const Result<render::Platform> platform = render::Platform::forOpenGL(9, 9);
        QVERIFY(!platform);
        QVERIFY(platform.error().message.find("OpenGL 9.9") != std::string::npos);
    }

    void brokenShaderGivesTheDriversLogAndStopsTheWork()
    {
        const auto opened = render::Device::open(*render::Platform::forOpenGL(4, 3));
        QVERIFY(opened);
        render::Device& device = **opened;
        QShader broken;
        broken.setStage(QShader::ComputeStage);
        broken.setShader({QShader::GlslShader, 430},
                         {"#version 430\nlayout(local_size_x = 1) in;\nvoid main() { misspelt = 1; }", "main"});
        const auto bindings = device.bindings({});
        QRhiComputePipeline* pipeline = device.rhi().newComputePipeline();
        pipeline->setShaderStage({QRhiShaderStage::Compute, broken});
        pipeline->setShaderResourceBindings(bindings.get());
        const auto owned = device.create(pipeline, "the test's shader");

        bool recorded = false;
        const Status done = device.submit([&recorded](QRhiCommandBuffer&) { recorded = true; });
        QVERIFY(!done && !recorded);
        QVERIFY(done.error().message.find("the test's shader") != std::string::npos);
        QVERIFY2(done.error().message.find("misspelt") != std::string::npos, done.error().message.c_str());
    }
};

TUMBLE_TEST(DeviceTest)

} // namespace tumble::test

#include "device_test.moc"
