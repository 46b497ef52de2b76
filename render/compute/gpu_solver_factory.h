#pragma once

#include "physics/fluid/particle_solver.h"

namespace tumble::render {

enum class ComputeApi { OpenGL, Vulkan };

/// Is told the name of each kernel that has run, and how long it took.
using KernelListener = std::function<void(const std::string& kernel, double seconds)>;

/// Checks that the API offers compute shaders here, and returns the maker of solvers that use it.
///
/// Call this on the GUI thread, with a QGuiApplication. The factory and its solvers may then be used on any thread,
/// each solver staying on the thread that made it, and must all be gone before the application object is.
///
/// With Qt::AA_ShareOpenGLContexts set before the application is made, an OpenGL solver's view() names a texture that
/// the Renderer draws from directly. Otherwise, and under Vulkan, view() reads the particles back.
///
/// Without `mayFilter`, or on a device that cannot filter floats, the shaders interpolate the distance fields by hand.
///
/// With a `listener`, a solver waits for each kernel, which slows it and changes no result.
Result<fluid::SolverFactory> gpuSolverFactory(ComputeApi api, bool mayFilter = true, KernelListener listener = {});

} // namespace tumble::render
