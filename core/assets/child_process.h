#pragma once

#include "core/base/result.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

// All that is particular to Linux about running a helper program.

namespace tumble::assets {

/// The folder of the running program.
std::filesystem::path programFolder();
/// In bytes.
std::uint64_t machineMemory();

enum class ChildEnd : std::uint8_t { Finished, Crashed, TimedOut, Cancelled };

/// Runs a program until it ends, and gathers what it sends with `answerParent`. `goOn` is called every few
/// milliseconds, and returns false to stop it. No process is left behind. The error says why it could not start.
Result<ChildEnd> runChild(const std::filesystem::path& program, std::vector<std::string> arguments,
                          std::chrono::milliseconds limit, std::string& answer, const std::function<bool()>& goOn);

/// For the child: allocations past the limit fail, a crash leaves no core file, and it ends when its parent does.
void confineThisProcess(std::uint64_t memoryBytes);
bool answerParent(std::string_view bytes);

} // namespace tumble::assets
