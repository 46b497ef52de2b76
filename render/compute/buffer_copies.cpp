#include "render/compute/buffer_copies.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>

#include <tuple>

namespace tumble::render {
namespace {

/// To a target that QRhi does not use, once the shaders' writes can be seen. False if OpenGL cannot be had.
bool bindForCopying(Device& device, QRhiBuffer& buffer)
{
    if (device.openGLContext() == nullptr || !device.rhi().makeThreadLocalNativeContextCurrent()) {
        return false;
    }
    QOpenGLExtraFunctions& gl = *device.openGLContext()->extraFunctions();
    gl.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl.glBindBuffer(GL_COPY_WRITE_BUFFER, *static_cast<const GLuint*>(buffer.nativeBuffer().objects[0]));
    return true;
}

} // namespace

void upload(Device& device, QRhiResourceUpdateBatch& batch, QRhiBuffer& buffer, std::size_t offset,
            std::span<const std::byte> bytes)
{
    if (bindForCopying(device, buffer)) {
        device.openGLContext()->functions()->glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                                                             std::ssize(bytes), bytes.data());
    } else {
        batch.uploadStaticBuffer(&buffer, static_cast<int>(offset), static_cast<int>(bytes.size()), bytes.data());
    }
}

void download(Device& device, QRhiBuffer& buffer, std::span<std::byte> into)
{
    if (into.empty() || !device.status()) {
        return;
    }
    if (bindForCopying(device, buffer)) {
        reinterpret_cast<PFNGLGETBUFFERSUBDATAPROC>(device.openGLContext()->getProcAddress("glGetBufferSubData"))(
            GL_COPY_WRITE_BUFFER, 0, std::ssize(into), into.data());
        device.heedDriver();
        return;
    }
    std::ignore = device.submit([&](QRhiCommandBuffer& commands) {
        QRhiResourceUpdateBatch* batch = device.rhi().nextResourceUpdateBatch();
        device.readBack(*batch, buffer, into);
        commands.resourceUpdate(batch);
    });
    // QRhi does not notice a loss while it waits for a frame, only when it submits the next.
    std::ignore = device.submit([](QRhiCommandBuffer&) {});
}

} // namespace tumble::render
