#pragma once

#include "editor/tools/tool.h"

// Every tool, and the parts that several of them share. Each tool keeps both references.

namespace tumble::editor {

// selecting.cpp

ToolPtr makeSelectTool(Workspace& workspace, const ToolSettings& settings);
/// Selects the body under the pointer, and on a second click the part of it.
void selectAt(Workspace& workspace, const Pointer& pointer, const std::optional<engine::Pick>& pick);
/// A click selects. A drag on the background draws a box to select with, and one on an object slides it, or with
/// `grabs` pulls it if it is playing.
DragPtr pressToSelect(Workspace& workspace, const ToolSettings& settings, const Pointer& pointer, bool grabs);
/// Outlines what a click would select.
void showHover(Workspace& workspace, Overlay& overlay, const Pointer& pointer);

// gizmos.cpp

ToolPtr makeMoveTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeRotateTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeScaleTool(Workspace& workspace, const ToolSettings& settings);
/// Slides the selection over the ground by a point of it, or with Shift lifts it. Null if nothing in it can be moved.
DragPtr slideSelection(Workspace& workspace, const ToolSettings& settings, const Pointer& press, Vec3 grip);

// shape_tool.cpp, scatter_tool.cpp, array_tool.cpp

ToolPtr makeShapeTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeScatterTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeArrayTool(Workspace& workspace, const ToolSettings& settings);

// joint_tool.cpp, joint_handles.cpp

ToolPtr makeJointTool(Workspace& workspace, const ToolSettings& settings);
/// Draws the axis and limits of the selected joint, and says whether the pointer is on one of their handles.
bool drawJointHandles(Workspace& workspace, Overlay& overlay, const Pointer& pointer);
/// Null when the pointer is on no handle.
DragPtr pressJointHandle(Workspace& workspace, const ToolSettings& settings, const Pointer& pointer);

// rope_tool.cpp, pin_tool.cpp, cut_tool.cpp

ToolPtr makeRopeTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makePinTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeCutTool(Workspace& workspace, const ToolSettings& settings);

// pushing.cpp

ToolPtr makeGrabTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeThrowTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makePokeTool(Workspace& workspace, const ToolSettings& settings);
ToolPtr makeShootTool(Workspace& workspace, const ToolSettings& settings);
/// Pulls a running body, cloth or rope by the picked point, in the plane that faces the viewer.
DragPtr grab(Workspace& workspace, const Pointer& press, const engine::Pick& pick);

// measure_tool.cpp

ToolPtr makeMeasureTool(Workspace& workspace, const ToolSettings& settings);

} // namespace tumble::editor
