#include "app/commands/console.h"

#include "core/base/platform.h"

#include <algorithm>
#include <iostream>

namespace tumble::app {
namespace {

using scene::Value;

constexpr std::size_t kMostLines = 20; // of one record, without --json

/// JSON has no NaN or infinity.
Value finiteOrNull(const Value& value)
{
    if (value.record() != nullptr) {
        Value::Record members;
        for (const auto& [key, member] : *value.record()) {
            members.push_back({key, finiteOrNull(member)});
        }
        return members;
    }
    if (value.list() != nullptr) {
        Value::List items(value.list()->size());
        std::transform(value.list()->begin(), value.list()->end(), items.begin(), finiteOrNull);
        return items;
    }
    return value.number() != nullptr && !std::isfinite(*value.number()) ? Value() : value;
}

/// An entry per line, and the entries of a record below it.
void printText(const Value::Record& report)
{
    for (const auto& [key, value] : report) {
        const Value::Record* inner = value.record();
        std::cout << key << ':' << (inner != nullptr ? "" : " " + value.toJson()) << '\n';
        for (std::size_t i = 0; inner != nullptr && i < inner->size(); ++i) {
            if (i == kMostLines) {
                std::cout << "  and " << inner->size() - i << " more; --json lists them all\n";
                break;
            }
            std::cout << "  " << (*inner)[i].key << ": " << (*inner)[i].value.toJson() << '\n';
        }
    }
}

} // namespace

void Console::warn(const std::string& warning)
{
    clearBar();
    std::cerr << "warning: " << warning << '\n';
    warnings_.emplace_back(warning);
}

void Console::warn(const std::vector<std::string>& warnings, const std::string& prefix)
{
    for (const std::string& warning : warnings) {
        warn(prefix + warning);
    }
}

void Console::progress(std::string_view label, double share)
{
    constexpr std::size_t kWidth = 30;
    const auto now = std::chrono::steady_clock::now();
    if (now - lastBar_ < std::chrono::milliseconds(200)) {
        return;
    }
    lastBar_ = now;
    barShown_ = errorsGoToTerminal();
    if (barShown_) {
        const auto filled = static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * kWidth);
        std::cerr << '\r' << label << " [" << std::string(filled, '#') << std::string(kWidth - filled, ' ') << "] "
                  << static_cast<int>(100.0 * share) << "%\x1B[K";
    }
}

void Console::clearBar()
{
    if (barShown_) {
        std::cerr << "\r\x1B[K";
        barShown_ = false;
    }
}

Exit Console::fail(const Error& error, Exit status)
{
    clearBar();
    std::cerr << "error: " << error.message << '\n';
    if (json_) {
        std::cout << Value(Value::Record{{"error", error.message}, {"warnings", warnings_}}).toJson() << '\n';
    }
    return status;
}

Exit Console::finish(Value::Record report)
{
    clearBar();
    if (json_) {
        report.push_back({"warnings", warnings_});
        std::cout << finiteOrNull(std::move(report)).toJson() << '\n';
    } else {
        printText(report);
    }
    return std::cout.flush() ? Exit::Done : fail({"the report could not be written to standard output"});
}

} // namespace tumble::app
