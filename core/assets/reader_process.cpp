#include "core/assets/reader_process.h"

#include "core/base/platform.h"

namespace tumble::assets {

Result<ModelTree> askReader(const ModelSource& source, Reading reading, const LoadProgress& progress,
                            const ReaderLimits& limits)
{
    std::string answer;
    std::size_t heard = 0; // percentages
    const auto goOn = [&] {
        while (heard < answer.size() && answer[heard] != kResultFollows) {
            ++heard;
        }
        return !progress || progress(heard == 0 ? 0.0f : static_cast<float>(answer[heard - 1]) / 100.0f);
    };
    const ReaderRequest request{source, reading, limits.memoryBytes.value_or(machineMemory() / 2)};
    const Result<ChildEnd> end =
        runChild(programFolder() / "tumble-reader", argumentsOf(request), limits.time, answer, goOn);
    const auto failure = [&](const std::string& cause) { return Error{cause}.at(source.file.string()); };
    if (!end) {
        return failure(end.error().message);
    }
    if (*end == ChildEnd::Cancelled) {
        return failure("reading was cancelled");
    }
    if (*end == ChildEnd::TimedOut) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(limits.time).count();
        return failure("reading took longer than the limit of " + std::to_string(seconds) + " s; it may be damaged");
    }
    if (*end == ChildEnd::Finished && heard < answer.size()) {
        if (std::optional<Result<ModelTree>> result = unpack(std::string_view(answer).substr(heard + 1))) {
            return std::move(*result);
        }
    }
    return failure("the reader crashed on it, so it is probably damaged");
}

} // namespace tumble::assets
