#pragma once

#include "core/base/result.h"
#include "render/rhi/driver_log.h"
#include "render/rhi/rhi_api.h"

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

class QOffscreenSurface;
class QOpenGLContext;
class QVulkanInstance;

namespace tumble::render {

/// What a device needs that only the GUI thread may make. Copies may be used and dropped on any thread.
struct Platform {
    std::shared_ptr<QOffscreenSurface> surface; // for OpenGL
    std::shared_ptr<QVulkanInstance> vulkan;

    static Result<Platform> forOpenGL(int major, int minor);
    static Result<Platform> forVulkan();
};

/// A QRhi that remembers its first failure, so that a run of allocations needs one check at its end.
class Device {
public:
    /// An OpenGL device joins Qt's global share group, if there is one.
    static Result<std::unique_ptr<Device>> open(Platform platform);

    QRhi& rhi() const { return *rhi_; }
    QOpenGLContext* openGLContext() const; // null under Vulkan
    std::string name() const;
    /// In bytes. A shader that reaches past it reads zeros, with no error.
    std::size_t largestStorageBuffer() const;
    /// Whether a linear sampler works on an R32F texture.
    bool filtersFloats() const;

    /// Takes a new resource and creates it.
    template <class Resource>
    std::unique_ptr<Resource> create(Resource* resource, const std::string& what)
    {
        const DriverLog log;
        if (!failure_ && !resource->create()) {
            fail(log.explain(name() + " could not make " + what));
        }
        heedDriver();
        return std::unique_ptr<Resource>(resource);
    }

    std::unique_ptr<QRhiBuffer> buffer(QRhiBuffer::Type type, QRhiBuffer::UsageFlags usage, std::size_t bytes);
    std::unique_ptr<QRhiSampler> sampler(QRhiSampler::Filter filter, QRhiSampler::AddressMode address);
    std::unique_ptr<QRhiShaderResourceBindings> bindings(const std::vector<QRhiShaderResourceBinding>& list);

    /// By its path under resources/shaders.
    QShader shader(const std::string& path);
    std::unique_ptr<QRhiComputePipeline> computePipeline(const std::string& path, QRhiShaderResourceBindings& layout);

    /// Calls `record` inside an offscreen frame and submits it. Read-backs are complete on return.
    Status submit(const std::function<void(QRhiCommandBuffer&)>& record);
    /// From within `submit`, which fills `into` with the start of the buffer if it succeeds.
    void readBack(QRhiResourceUpdateBatch& batch, QRhiBuffer& buffer, std::span<std::byte> into);
    /// Waits until all that has been recorded is done and can be read. Not for use inside a pass.
    void finish();

    /// Fails if OpenGL has run out of memory or lost its context since it was last asked. QRhi never asks.
    void heedDriver();

    void fail(const std::string& message);
    void failAsLost() { fail(name() + " was lost"); }
    Status status() const;
    /// Nothing that was made since the failure may be used afterwards.
    void forgetFailure() { failure_.reset(); }

private:
    struct Readback {
        BufferReadback result;
        std::span<std::byte> into;
    };

    void deliverReadbacks();

    Platform platform_;
    std::deque<Readback> readbacks_; // after a failed frame, QRhi writes to them as late as its own end
    std::unique_ptr<QRhi> rhi_;
    std::optional<Error> failure_;
};

} // namespace tumble::render
