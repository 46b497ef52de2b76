#include "core/assets/model_reader.h"
#include "core/base/platform.h"

#include <cstdio>

// tumble-reader: reads one model for the program that started it. See reader_process.h.

namespace tumble::assets {
namespace {

std::string answerTo(const ReaderRequest& request)
{
    char told = 0;
    const auto tell = [&told](float share) {
        if (const auto percent = static_cast<char>(100.0f * share); percent > told) {
            told = percent;
            answerParent({&told, 1});
        }
    };
    const std::string file = request.source.file.string();
    try {
        return pack(readModel(request.source, request.reading, tell));
    } catch (const std::bad_alloc&) {
        const std::string limit = std::to_string(request.memoryBytes >> 20);
        return pack(Error{"reading it needs more than the limit of " + limit + " MiB of memory"}.at(file));
    } catch (const std::exception& problem) {
        return pack(Error{problem.what()}.at("cannot be read as a model").at(file));
    }
}

} // namespace
} // namespace tumble::assets

int main(int argc, char** argv)
{
    using namespace tumble;
    using namespace tumble::assets;
    const std::optional<ReaderRequest> request = requestOf({argv + 1, argv + argc});
    if (!request) {
        std::fputs("error: tumble starts this program itself, to read models\n", stderr);
        return 2;
    }
    confineThisProcess(request->memoryBytes);
    const std::string answer = answerTo(*request);
    return answerParent({&kResultFollows, 1}) && answerParent(answer) ? 0 : 1;
}
