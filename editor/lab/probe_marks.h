#pragma once

#include "editor/document/workspace.h"
#include "editor/tools/overlay.h"

// What probes show in the viewport during a run.

namespace tumble::editor {

/// For velocities and forces, with their values. The forces on one body share a scale.
void addProbeArrows(const scene::Scene& scene, const Pointer& pointer, Overlay& overlay);

/// Trails and strobe images, up to the moment.
void addProbeTraces(const scene::Scene& scene, engine::SceneView& view, const engine::HistoryPtr& history,
                    const engine::Moment& moment, render::RenderFrame& frame);

} // namespace tumble::editor
