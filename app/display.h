#pragma once

#include "core/base/result.h"

#include <functional>

namespace tumble::app {

/// Calls `makeApplication`, which is to make the QGuiApplication or QApplication. Where Qt would abort for want of a
/// display, this gives an error instead, and the application is of no use.
Status connectToDisplay(const std::function<void()>& makeApplication);

} // namespace tumble::app
