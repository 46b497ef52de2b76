#include "render/passes/backdrop_pass.h"

namespace tumble::render {
namespace {

/// One plane as plane.vert reads it.
struct PlaneData {
    Vec3 eye; // the camera, in the plane's frame
    Vec3 axisX;
    Vec3 normal;
    Vec4 color; // and whether it is selected
    Vec4 look;  // metalness, roughness, normal scale, glow
    float onlyGrid;
};

const QRhiVertexInputLayout kLayout = [] {
    using Attribute = QRhiVertexInputAttribute;
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(PlaneData), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes({{0, 0, Attribute::Float3, offsetof(PlaneData, eye)},
                          {0, 1, Attribute::Float3, offsetof(PlaneData, axisX)},
                          {0, 2, Attribute::Float3, offsetof(PlaneData, normal)},
                          {0, 3, Attribute::Float4, offsetof(PlaneData, color)},
                          {0, 4, Attribute::Float4, offsetof(PlaneData, look)},
                          {0, 5, Attribute::Float, offsetof(PlaneData, onlyGrid)}});
    return layout;
}();

QRhiBuffer* streamPlane(Canvas& canvas, const GroundPlane& plane, Vec3 eye, bool onlyGrid)
{
    const Mat3 axes = glm::mat3_cast(plane.pose.rotation);
    const Finish& finish = plane.finish;
    const float glow = glm::length(finish.glow) / std::max(glm::length(glm::pow(plane.color, Vec3(2.2f))), 1e-6f);
    const float bumps = finish.maps && finish.maps->normal ? finish.maps->normalScale : 0.0f;
    const Vec4 look(finish.metalness, finish.roughness, bumps, glow);
    return canvas.stream(std::vector<PlaneData>{
        {plane.pose.toLocal(eye), axes[0], axes[1], Vec4(plane.color, plane.selected), look, onlyGrid ? 1.0f : 0.0f}});
}

} // namespace

BackdropCalls prepareBackdrop(Canvas& canvas, const RenderFrame& frame, const Lighting& lighting,
                              TextureCache& textures)
{
    BackdropCalls calls;
    const Vec3 eye = frame.camera.pose.position;
    const bool flat = frame.camera.isOrthographic();
    const Vec3 back = frame.camera.pose.rotation * Vec3(0.0f, 0.0f, 1.0f);
    bool gridWanted = frame.grid && (flat || eye.y != 0.0f);
    for (const GroundPlane& plane : frame.planes) {
        const bool facing = glm::dot(plane.pose.rotation * Vec3(0.0f, 1.0f, 0.0f), back) > kEdgeOn;
        if (flat ? facing : plane.pose.toLocal(eye).y > 0.0f) {
            // The usual floor draws the grid itself, which saves shading every pixel a second time.
            const bool bearsGrid = plane.pose == Pose{} && std::exchange(gridWanted, false);
            DrawCall call = lighting.call({{"plane.vert"}, {"ground.frag", bearsGrid ? kOverlaid : 0}, &kLayout});
            call.inputs = {{streamPlane(canvas, plane, eye, false), 0}};
            textures.dress(call, plane.texture, plane.finish.maps);
            calls.colors.push_back(call);
            calls.depths.push_back({.style = {{"plane.vert"}, {"depth.frag"}, &kLayout}, .inputs = call.inputs});
        }
    }
    calls.colors.push_back({{{"sky.vert"}, {"sky.frag"}}, lighting.call({}).textures});
    if (gridWanted) {
        GroundPlane grid;
        if (flat && std::abs(back.y) <= kEdgeOn) {
            const Vec3 normal = std::abs(back.x) > std::abs(back.z) ? Vec3(1.0f, 0.0f, 0.0f) : Vec3(0.0f, 0.0f, 1.0f);
            grid.pose.rotation = Quat(Vec3(0.0f, 1.0f, 0.0f), normal);
        }
        calls.colors.push_back({.style = {{"plane.vert"}, {"grid.frag"}, &kLayout, Depth::Tested, Blend::Over},
                                .inputs = {{streamPlane(canvas, grid, eye, true), 0}}});
    }
    return calls;
}

} // namespace tumble::render
