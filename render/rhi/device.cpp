#include "render/rhi/device.h"

#include <QFile>
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QThread>
#if TUMBLE_HAS_VULKAN
#include <QVulkanFunctions>
#endif

#include <cstring>
#include <limits>

namespace tumble::render {
namespace {

Status needGuiApplication()
{
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr) {
        return Error{"the GPU cannot be reached without a display"};
    }
    return Done{};
}

void deleteOnItsThread(QOffscreenSurface* surface)
{
    if (surface->thread() == QThread::currentThread()) {
        delete surface;
    } else {
        surface->deleteLater();
    }
}

QRhi* createRhi(const Platform& platform)
{
#if TUMBLE_HAS_VULKAN
    if (platform.vulkan) {
        QRhiVulkanInitParams parameters;
        parameters.inst = platform.vulkan.get();
        return QRhi::create(QRhi::Vulkan, &parameters);
    }
#endif
    QRhiGles2InitParams parameters;
    parameters.format = platform.surface->requestedFormat();
    parameters.fallbackSurface = platform.surface.get();
    parameters.shareContext = QOpenGLContext::globalShareContext();
    return QRhi::create(QRhi::OpenGLES2, &parameters);
}

} // namespace

Result<Platform> Platform::forOpenGL(int major, int minor)
{
    if (const Status ready = needGuiApplication(); !ready) {
        return ready.error();
    }
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    format.setVersion(major, minor);
    format.setProfile(QSurfaceFormat::CoreProfile);

    const DriverLog log;
    QOpenGLContext probe;
    probe.setFormat(format);
    const std::string wanted = "OpenGL " + std::to_string(major) + "." + std::to_string(minor);
    if (!probe.create()) {
        return Error{log.explain(wanted + " is not available")};
    }
    if (probe.format().version() < format.version()) {
        return Error{wanted + " is needed, and the driver offers " + std::to_string(probe.format().majorVersion()) +
                     "." + std::to_string(probe.format().minorVersion())};
    }
    Platform platform;
    platform.surface = {new QOffscreenSurface, deleteOnItsThread};
    platform.surface->setFormat(format);
    platform.surface->create();
    return platform;
}

Result<Platform> Platform::forVulkan()
{
    if (const Status ready = needGuiApplication(); !ready) {
        return ready.error();
    }
#if TUMBLE_HAS_VULKAN
    // Qt 6.4 frees the memory of every device through the instance that it saw last, so there must be only one.
    static std::weak_ptr<QVulkanInstance> shared;
    Platform platform{nullptr, shared.lock()};
    if (platform.vulkan) {
        return platform;
    }
    const DriverLog log;
    platform.vulkan = std::make_shared<QVulkanInstance>();
    platform.vulkan->setExtensions(QRhiVulkanInitParams::preferredInstanceExtensions());
    if (!platform.vulkan->create()) {
        return Error{log.explain("Vulkan is not available")};
    }
    shared = platform.vulkan;
    return platform;
#else
    return Error{"this build has no Vulkan support"};
#endif
}

Result<std::unique_ptr<Device>> Device::open(Platform platform)
{
    const DriverLog log;
    auto device = std::make_unique<Device>();
    device->platform_ = std::move(platform);
    device->rhi_.reset(createRhi(device->platform_));
    if (!device->rhi_) {
        return Error{log.explain(device->platform_.vulkan ? "Vulkan has no usable device" : "OpenGL did not start")};
    }
    return device;
}

QOpenGLContext* Device::openGLContext() const
{
    return platform_.vulkan ? nullptr : static_cast<const QRhiGles2NativeHandles*>(rhi_->nativeHandles())->context;
}

std::string Device::name() const
{
    return (platform_.vulkan ? "Vulkan on " : "OpenGL on ") + rhi_->driverInfo().deviceName.trimmed().toStdString();
}

std::size_t Device::largestStorageBuffer() const
{
#if TUMBLE_HAS_VULKAN
    if (platform_.vulkan) {
        VkPhysicalDeviceProperties properties{};
        platform_.vulkan->functions()->vkGetPhysicalDeviceProperties(
            static_cast<const QRhiVulkanNativeHandles*>(rhi_->nativeHandles())->physDev, &properties);
        return properties.limits.maxStorageBufferRange;
    }
#endif
    GLint64 bytes = 0;
    if (rhi_->makeThreadLocalNativeContextCurrent()) {
        openGLContext()->extraFunctions()->glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    }
    return static_cast<std::size_t>(bytes);
}

bool Device::filtersFloats() const
{
#if TUMBLE_HAS_VULKAN
    if (platform_.vulkan) {
        VkFormatProperties properties{};
        platform_.vulkan->functions()->vkGetPhysicalDeviceFormatProperties(
            static_cast<const QRhiVulkanNativeHandles*>(rhi_->nativeHandles())->physDev, VK_FORMAT_R32_SFLOAT,
            &properties);
        return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
    }
#endif
    return !openGLContext()->isOpenGLES() || openGLContext()->hasExtension("GL_OES_texture_float_linear");
}

std::unique_ptr<QRhiBuffer> Device::buffer(QRhiBuffer::Type type, QRhiBuffer::UsageFlags usage, std::size_t bytes)
{
    const std::string what = "a buffer of " + std::to_string(bytes) + " bytes";
    if (bytes > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        fail(what + " is past the limit of 2 GiB");
    }
    return create(rhi_->newBuffer(type, usage, static_cast<int>(std::max<std::size_t>(bytes, 16))), what);
}

std::unique_ptr<QRhiSampler> Device::sampler(QRhiSampler::Filter filter, QRhiSampler::AddressMode address)
{
    return create(rhi_->newSampler(filter, filter, QRhiSampler::None, address, address, address), "a sampler");
}

std::unique_ptr<QRhiShaderResourceBindings> Device::bindings(const std::vector<QRhiShaderResourceBinding>& list)
{
    QRhiShaderResourceBindings* result = rhi_->newShaderResourceBindings();
    result->setBindings(list.begin(), list.end());
    return create(result, "a set of shader bindings");
}

QShader Device::shader(const std::string& path)
{
    QFile file(QString::fromStdString(":/shaders/" + path + ".qsb"));
    QShader result = file.open(QIODevice::ReadOnly) ? QShader::fromSerialized(file.readAll()) : QShader();
    if (!result.isValid()) {
        fail("the shader " + path + " is missing from this build");
    }
    return result;
}

std::unique_ptr<QRhiComputePipeline> Device::computePipeline(const std::string& path,
                                                             QRhiShaderResourceBindings& layout)
{
    QRhiComputePipeline* pipeline = rhi_->newComputePipeline();
    pipeline->setShaderStage({QRhiShaderStage::Compute, shader(path)});
    pipeline->setShaderResourceBindings(&layout);
    return create(pipeline, "the shader " + path);
}

Status Device::submit(const std::function<void(QRhiCommandBuffer&)>& record)
{
    if (failure_) {
        return *failure_;
    }
    const DriverLog log;
    QRhiCommandBuffer* commands = nullptr;
    if (rhi_->beginOffscreenFrame(&commands) == QRhi::FrameOpSuccess) {
        record(*commands);
        if (rhi_->endOffscreenFrame() == QRhi::FrameOpSuccess) {
            heedDriver();
            // QRhi skips an upload for which Vulkan has no memory, with no more than a warning.
            if (platform_.vulkan && log.mentions("Failed to")) {
                fail(log.explain(name() + " left work undone"));
            }
            deliverReadbacks();
            return status();
        }
    }
    fail(log.explain(name() + (rhi_->isDeviceLost() ? " was lost" : " refused its work")));
    return status();
}

void Device::readBack(QRhiResourceUpdateBatch& batch, QRhiBuffer& buffer, std::span<std::byte> into)
{
    if (!into.empty()) {
        readbacks_.push_back({{}, into});
        batch.readBackBuffer(&buffer, 0, static_cast<int>(into.size()), &readbacks_.back().result);
    }
}

void Device::deliverReadbacks()
{
    for (const auto& [result, into] : readbacks_) {
        if (result.data.size() != std::ssize(into)) {
            failAsLost();
        }
        if (failure_) {
            return;
        }
        std::memcpy(into.data(), result.data.constData(), into.size());
    }
    readbacks_.clear();
}

void Device::finish()
{
    rhi_->finish();
    // Older versions of Qt only hand OpenGL the commands.
    if (openGLContext() != nullptr && rhi_->makeThreadLocalNativeContextCurrent()) {
        openGLContext()->extraFunctions()->glMemoryBarrier(GL_ALL_BARRIER_BITS);
        openGLContext()->functions()->glFinish();
    }
}

void Device::heedDriver()
{
    constexpr GLenum kContextLost = 0x0507; // from OpenGL 4.5
    constexpr int kKindsOfError = 8;        // a driver may hold one of each
    if (openGLContext() == nullptr || openGLContext() != QOpenGLContext::currentContext()) {
        return;
    }
    for (int i = 0; i < kKindsOfError; ++i) {
        switch (openGLContext()->functions()->glGetError()) {
        case GL_NO_ERROR: return;
        case GL_OUT_OF_MEMORY: fail(name() + " ran out of memory"); break;
        case kContextLost: failAsLost(); break;
        default: break;
        }
    }
}

void Device::fail(const std::string& message)
{
    if (!failure_) {
        failure_ = Error{message};
    }
}

Status Device::status() const
{
    return failure_ ? Status(*failure_) : Status(Done{});
}

} // namespace tumble::render
