#pragma once

#include "core/base/result.h"
#include "core/scene/value.h"

#include <chrono>

namespace tumble::app {

enum class Exit : int { Done = 0, BadInput = 1, Usage = 2, NoGpu = 3 };

/// All that a command tells its user: the report on standard output, and everything else on standard error.
class Console {
public:
    explicit Console(bool json = false) : json_(json) {}

    /// Shown now, and listed in the report.
    void warn(const std::string& warning);
    void warn(const std::vector<std::string>& warnings, const std::string& prefix = {});

    /// A bar on a terminal, once the work has taken a moment. `share` runs from 0 to 1.
    void progress(std::string_view label, double share);

    Exit fail(const Error& error, Exit status = Exit::BadInput);
    Exit finish(scene::Value::Record report);

private:
    void clearBar();

    bool json_;
    scene::Value::List warnings_;
    std::chrono::steady_clock::time_point lastBar_ = std::chrono::steady_clock::now();
    bool barShown_ = false;
};

} // namespace tumble::app
