#pragma once

#include "editor/document/workspace.h"
#include "render/frame/camera.h"

// Adds things to the scene, each as one undo step.

namespace tumble::editor {

/// Where the user is looking.
struct Site {
    Vec3 center{0.0f};
    float size = 1.0f; // m; the width of a new thing that looks right from there
};

/// Rounds to a hundredth of the size's power of ten, so that the inspector and the file show short numbers.
Vec3 tidy(Vec3 position, float size);
/// Rounds a positive number to so many significant digits, for the same reason.
float shortNumber(float value, int digits = 2);

/// A round one that the lighter body's weight on Earth would stretch by about a fifth of the length.
float stiffnessFor(Workspace& workspace, const scene::Joint& spring, float length);

/// The highest point under a square at the site, or y = 0 when nothing is there.
Vec3 topAt(Workspace& workspace, Vec3 center, float width);

/// The corners of a cut stone that fits a ball of this width.
std::vector<Vec3> gemPoints(float size);

/// A dynamic body whose widest side is `size`, in the next colour of a cycle, or one that many further on.
scene::Object newBody(const scene::Scene& scene, scene::ShapeType type, float size, std::size_t skipped = 0);

/// Adds the object, selects it, and says whether it was accepted.
bool addAndSelect(Workspace& workspace, const scene::Object& object);

void addFloor(Workspace& workspace);
/// Goes a little above whatever is at the site.
void addBody(Workspace& workspace, scene::ShapeType type, const Site& site);
/// Stands it on whatever is at the site.
bool addRagdoll(Workspace& workspace, float height, float mass, const Site& site);
void addCamera(Workspace& workspace, const render::Camera& camera);
void addLight(Workspace& workspace, scene::LightType type, const Site& site);
/// Joins the two selected bodies, or the one to the world.
void addJoint(Workspace& workspace, scene::JointType type, const Site& site);

/// Moves an object's material into the scene's materials under a new name.
void nameMaterial(Workspace& workspace, const std::string& id, const std::string& name);

/// As in the scene file.
std::string nameOf(scene::ShapeType type);
std::string nameOf(scene::JointType type);
std::string nameOf(scene::FieldType type);

} // namespace tumble::editor
