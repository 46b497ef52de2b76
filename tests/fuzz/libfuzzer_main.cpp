#include "core/base/file.h"
#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

// The target is named by TUMBLE_FUZZ_TARGET. Its seeds are written into the corpus, if that is the first argument.

using namespace tumble;

namespace {

const fuzz::Target* chosen = nullptr;

} // namespace

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t maxSize);

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv)
{
    const char* name = std::getenv("TUMBLE_FUZZ_TARGET");
    const auto found = std::ranges::find(fuzz::kTargets, name ? name : "", &fuzz::Target::name);
    if (found == fuzz::kTargets.end()) {
        std::fputs("error: TUMBLE_FUZZ_TARGET names no target\n", stderr);
        std::exit(2);
    }
    chosen = *found;
    if (const std::filesystem::path corpus = *argc > 1 ? (*argv)[1] : ""; is_directory(corpus)) {
        int number = 0;
        for (const std::string& seed : chosen->seeds()) {
            std::ignore = writeFileAtomically(corpus / ("seed" + std::to_string(++number)), seed);
        }
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t maxSize, unsigned seed)
{
    std::minstd_rand random(seed);
    return random() % 3 == 0 ? fuzz::withOddNumber({data, size}, random).copy(data, maxSize)
                             : LLVMFuzzerMutate(data, size, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    if (const Result<fuzz::Verdict> verdict = chosen->feed({data, size}); !verdict) {
        std::fprintf(stderr, "broken law: %s\n", verdict.error().message.c_str());
        std::abort();
    }
    return 0;
}
