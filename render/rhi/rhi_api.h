#pragma once

// QRhi was private until Qt 6.6. Every difference between the versions is kept here.

#include <QtGui/qtguiglobal.h>

#if QT_CONFIG(vulkan) && __has_include(<vulkan/vulkan.h>)
#define TUMBLE_HAS_VULKAN 1
#else
#define TUMBLE_HAS_VULKAN 0
#endif

#if QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
#include <rhi/qrhi.h>
#else
#include <private/qrhigles2_p.h>
#if TUMBLE_HAS_VULKAN
#include <private/qrhivulkan_p.h>
#endif
#endif

namespace tumble::render {

#if QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
using BufferReadback = QRhiReadbackResult;
#else
using BufferReadback = QRhiBufferReadbackResult;
#endif

} // namespace tumble::render
