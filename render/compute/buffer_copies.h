#pragma once

#include "render/rhi/device.h"

#include <span>
#include <vector>

namespace tumble::render {

// QRhi keeps a copy of all that it moves, which for a million particles takes longer than the move. Under OpenGL, these
// go round it.

/// Into a storage buffer, no later than the batch is submitted.
void upload(Device& device, QRhiResourceUpdateBatch& batch, QRhiBuffer& buffer, std::size_t offset,
            std::span<const std::byte> bytes);

/// From the start of a storage buffer, between frames. The device's status says whether it came.
void download(Device& device, QRhiBuffer& buffer, std::span<std::byte> into);

template <class T>
std::vector<T> download(Device& device, QRhiBuffer& buffer, std::size_t count)
{
    std::vector<T> items(count);
    download(device, buffer, std::as_writable_bytes(std::span(items)));
    return items;
}

} // namespace tumble::render
