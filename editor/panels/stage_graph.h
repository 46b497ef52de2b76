#pragma once

#include "core/engine/sim_frame.h"
#include "editor/panels/time_graph.h"

namespace tumble::editor {

/// The time that each stage took in the latest steps.
class StageGraph : public TimeGraph {
public:
    StageGraph();

    /// Takes a frame once, however often it is given. No frame, or one of another run, empties the graph.
    void record(const engine::SimFramePtr& frame);

private:
    std::int64_t steps_ = 0;
};

} // namespace tumble::editor
