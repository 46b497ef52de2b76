#pragma once

#include "core/assets/bake_stage.h"
#include "core/assets/cut_search.h"

// Cutting from the top down cannot take a cut back. These steps do. Each returns false when cancelled.

namespace tumble::assets {

/// Joins the pairs that add least volume until `most` are left, and then those whose hull stays within the tolerance.
bool mergeChunks(std::vector<Chunk>& chunks, std::size_t most, const CutSearch& search, const BakeStage& stage);

/// Moves the cut between each two neighbours to where their hulls are smaller.
bool moveCuts(std::vector<Chunk>& chunks, const CutSearch& search, const BakeStage& stage);

} // namespace tumble::assets
