#pragma once

#include "core/assets/model_tree.h"

// What passes between a program and the process that reads a model for it.

namespace tumble::assets {

enum class Reading : std::uint8_t {
    Whole, // a tree with no nodes, and one part if there are any triangles
    Tree,
};

struct ReaderRequest {
    ModelSource source{};
    Reading reading = Reading::Whole;
    std::uint64_t memoryBytes = 0;
};

std::vector<std::string> argumentsOf(const ReaderRequest& request);
std::optional<ReaderRequest> requestOf(const std::vector<std::string>& arguments);

/// An answer is a byte for each percentage that was reached, then this one, then the packed result.
inline constexpr char kResultFollows = 127;

std::string pack(const Result<ModelTree>& result);
/// None for bytes that `pack` cannot have made, or a model with an index out of range.
std::optional<Result<ModelTree>> unpack(std::string_view bytes);

} // namespace tumble::assets
