#include "core/engine/examples.h"

#include <array>

namespace tumble::engine {

std::span<const Example> examples()
{
    static const std::array kExamples{
#include "example_rows.inc"
    };
    return kExamples;
}

} // namespace tumble::engine
