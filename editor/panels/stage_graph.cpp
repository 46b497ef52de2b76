#include "editor/panels/stage_graph.h"

namespace tumble::editor {

StageGraph::StageGraph()
    : TimeGraph({{"Broad phase", 0x4c9aff},
                 {"Narrow phase", 0x3fcfb4},
                 {"Islands", 0xe8d45c},
                 {"Solver", 0xf28c48},
                 {"Sweeps", 0xe8639a},
                 {"Cloth, rope", 0x8fce5a},
                 {"Fluid", 0x5fd4f0},
                 {"Snapshot", 0xa98bf5}},
                "Play to see where the time goes")
{
    setObjectName("stageGraph");
    setAccessibleName("Time of each stage");
    setToolTip("Where the time of the latest steps went, in milliseconds. The newest step is on the right.");
}

void StageGraph::record(const engine::SimFramePtr& frame)
{
    const std::int64_t steps = frame ? frame->steps : 0;
    const std::int64_t before = std::exchange(steps_, steps);
    if (steps < before) {
        clear();
    }
    if (steps != before && steps > 0) {
        const physics::StageTimes& t = frame->stages;
        add({t.broadPhase, t.narrowPhase, t.islands, t.solver, t.sweeps, frame->softMs, frame->particleMs,
             frame->snapshotMs});
    }
}

} // namespace tumble::editor
