#include "render/rhi/device.h"
#include "tests/support/suite.h"

#if TUMBLE_HAS_VULKAN
#include <private/qvulkanfunctions_p.h>
#endif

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

    void aLostVulkanDeviceSaysSoAndWritesNothingLate()
    {
        const Result<render::Platform> platform = render::Platform::forVulkan();
        QVERIFY(platform);
#if TUMBLE_HAS_VULKAN
        auto opened = render::Device::open(*platform);
        QVERIFY(opened);
        render::Device& device = **opened;
        VkDevice handle = static_cast<const QRhiVulkanNativeHandles*>(device.rhi().nativeHandles())->dev;
        // Qt's table of the device's functions is all that its public class points to.
        auto& table =
            (*reinterpret_cast<QVulkanDeviceFunctionsPrivate**>(platform->vulkan->deviceFunctions(handle)))->m_funcs;
        auto* submit =
            std::ranges::find(table, platform->vulkan->functions()->vkGetDeviceProcAddr(handle, "vkQueueSubmit"));
        QVERIFY(submit != std::end(table));
        const PFN_vkQueueSubmit lost = [](VkQueue, uint32_t, const VkSubmitInfo*, VkFence) {
            return VK_ERROR_DEVICE_LOST;
        };
        *submit = reinterpret_cast<PFN_vkVoidFunction>(lost);

        auto buffer = device.buffer(QRhiBuffer::Static, QRhiBuffer::StorageBuffer, 16);
        std::array untouched{1, 2, 3, 4};
        const Status done = device.submit([&](QRhiCommandBuffer& commands) {
            QRhiResourceUpdateBatch* batch = device.rhi().nextResourceUpdateBatch();
            device.readBack(*batch, *buffer, std::as_writable_bytes(std::span(untouched)));
            commands.resourceUpdate(batch);
        });
        QVERIFY(!done && done.error().message.find("was lost") != std::string::npos);
        buffer.reset();
        opened->reset();
        QCOMPARE(untouched, (std::array{1, 2, 3, 4}));
#endif
    }

    void workThatQtOnlyWarnsOfIsAFailure()
    {
        const Result<render::Platform> platform = render::Platform::forVulkan();
        QVERIFY(platform);
        const auto opened = render::Device::open(*platform);
        QVERIFY(opened);
        const Status done = (*opened)->submit([](QRhiCommandBuffer&) { qWarning("Failed to create staging buffer"); });
        QVERIFY(!done && done.error().message.find("staging buffer") != std::string::npos);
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
