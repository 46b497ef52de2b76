#pragma once

#include "core/base/result.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

// All that is particular to an operating system. A port replaces platform.cpp, which is for Linux, and nothing else.

namespace tumble {

/// Makes the file, and waits until it is on the disk. It fails with `file_exists` rather than touch one that is there.
std::error_code writeNewFile(const std::filesystem::path& file, std::string_view bytes);
/// For a device or a pipe.
std::error_code writeInPlace(const std::filesystem::path& file, std::string_view bytes);
std::error_code checkWritable(const std::filesystem::path& file);
/// A write past a limit on file size then fails, instead of ending the program.
void surviveOversizeWrites();

bool errorsGoToTerminal();
/// The names of Qt's plugins to try, with semicolons between.
std::string_view windowSystems();
/// Why none of them might start, and what to do about it.
std::string missingDisplayCause();

int processId();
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

} // namespace tumble
