#include "render/passes/backdrop_pass.h"

#include "render/passes/draw_list.h"

namespace tumble::render {
namespace {

constexpr float kEdgeOn = 1e-4f;

/// One plane as plane.vert reads it.
struct PlaneData {
    Vec3 eye; // the camera, in the plane's frame
    Vec3 axisX;
    Vec3 normal;
    glm::u8vec4 color;
    glm::u8vec4 flags; // selected, tiled, bears the grid, is only the grid
};

PlaneData pack(const GroundPlane& plane, Vec3 eye, glm::bvec4 flags)
{
    const Mat3 axes = glm::mat3_cast(plane.pose.rotation);
    return {plane.pose.toLocal(eye), axes[0], axes[1], packColor(Vec4(plane.color, 1.0f)), packColor(Vec4(flags))};
}

QRhiVertexInputLayout inputLayout()
{
    using Attribute = QRhiVertexInputAttribute;
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(PlaneData), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes({{0, 0, Attribute::Float3, offsetof(PlaneData, eye)},
                          {0, 1, Attribute::Float3, offsetof(PlaneData, axisX)},
                          {0, 2, Attribute::Float3, offsetof(PlaneData, normal)},
                          {0, 3, Attribute::UNormByte4, offsetof(PlaneData, color)},
                          {0, 4, Attribute::UNormByte4, offsetof(PlaneData, flags)}});
    return layout;
}

} // namespace

BackdropPass::BackdropPass(Canvas& canvas)
    : canvas_(canvas), ground_(canvas.pipeline({"plane.vert", "ground.frag", inputLayout()})),
      sky_(canvas.pipeline({"sky.vert", "sky.frag"})),
      grid_(canvas.pipeline(
          {.vertexShader = "plane.vert", .fragmentShader = "grid.frag", .inputs = inputLayout(), .blended = true}))
{
}

void BackdropPass::prepare(const RenderFrame& frame, TextureCache& textures, QRhiResourceUpdateBatch& uploads)
{
    const Vec3 eye = frame.camera.pose.position;
    std::vector<PlaneData> planes;
    calls_.clear();
    const bool flat = frame.camera.isOrthographic();
    const Vec3 back = frame.camera.pose.rotation * Vec3(0.0f, 0.0f, 1.0f);
    bool gridWanted = frame.grid && (flat || eye.y != 0.0f);
    for (const GroundPlane& plane : frame.planes) {
        const bool facing = glm::dot(plane.pose.rotation * Vec3(0.0f, 1.0f, 0.0f), back) > kEdgeOn;
        if (flat ? facing : plane.pose.toLocal(eye).y > 0.0f) {
            // The usual floor draws the grid itself, which saves shading every pixel a second time.
            const bool bearsGrid = plane.pose == Pose{} && std::exchange(gridWanted, false);
            planes.push_back(pack(plane, eye, {plane.selected, !plane.texture, bearsGrid, false}));
            calls_.push_back({ground_.get(), textures.find(plane.texture, uploads)});
        }
    }
    calls_.push_back({sky_.get()});
    if (gridWanted) {
        GroundPlane grid;
        if (flat && std::abs(back.y) <= kEdgeOn) {
            const Vec3 normal = std::abs(back.x) > std::abs(back.z) ? Vec3(1.0f, 0.0f, 0.0f) : Vec3(0.0f, 0.0f, 1.0f);
            grid.pose.rotation = Quat(Vec3(0.0f, 1.0f, 0.0f), normal);
        }
        planes.push_back(pack(grid, eye, {false, false, true, true}));
        calls_.push_back({grid_.get()});
    }
    canvas_.stream(planes_, planes, uploads);
    quint32 offset = 0;
    for (DrawCall& call : calls_) {
        if (call.pipeline != sky_.get()) {
            call.inputs = {{planes_.get(), offset}};
            offset += sizeof(PlaneData);
        }
    }
}

} // namespace tumble::render
