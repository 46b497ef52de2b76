#pragma once

#include <string>

namespace tumble::render {

/// While it lives, collects this thread's Qt warnings, which are QRhi's only way of saying why something failed.
class DriverLog {
public:
    DriverLog();
    ~DriverLog();
    DriverLog(const DriverLog&) = delete;
    DriverLog& operator=(const DriverLog&) = delete;

    /// The failure, followed by whatever was logged.
    std::string explain(const std::string& failure) const;
    bool mentions(std::string_view words) const { return text_.find(words) != std::string::npos; }

private:
    std::string text_;
    std::string* outer_;
};

} // namespace tumble::render
