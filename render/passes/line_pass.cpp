#include "render/passes/line_pass.h"

#include "render/passes/backdrop_pass.h"
#include "render/passes/instance_table.h"

namespace tumble::render {
namespace {

/// One line as line.vert reads it.
struct Stroke {
    Vec3 from;
    float width;
    Vec3 to;
    glm::u8vec4 color;
};

const QRhiVertexInputLayout kLayout = [] {
    using Attribute = QRhiVertexInputAttribute;
    QRhiVertexInputLayout layout;
    layout.setBindings({{sizeof(Stroke), QRhiVertexInputBinding::PerInstance}});
    layout.setAttributes({{0, 0, Attribute::Float4, offsetof(Stroke, from)},
                          {0, 1, Attribute::Float3, offsetof(Stroke, to)},
                          {0, 2, Attribute::UNormByte4, offsetof(Stroke, color)}});
    return layout;
}();

void addFrustum(const View& view, std::vector<Stroke>& strokes)
{
    const glm::u8vec4 magenta(230, 40, 170, 255);
    const std::array nearEnd = view.culling.cornersAt(0.0f);
    const std::array farEnd = view.culling.cornersAt(1.5f * view.focus);
    for (std::size_t i = 0; i < 4; ++i) {
        strokes.push_back({nearEnd[i], 2.0f, farEnd[i], magenta});
        strokes.push_back({farEnd[i], 2.0f, farEnd[(i + 1) % 4], magenta});
    }
}

/// A plane that is seen from its edge covers no pixel. Its line lies far off, so that it crosses nothing.
void addEdges(const RenderFrame& frame, std::vector<Stroke>& strokes)
{
    const Camera& camera = frame.camera;
    const Vec3 back = camera.pose.rotation * Vec3(0.0f, 0.0f, 1.0f);
    const float reach = 0.5f * Camera::kOrthographicReach * camera.orthographicDepth;
    for (const GroundPlane& plane : frame.planes) {
        const Vec3 normal = plane.pose.rotation * Vec3(0.0f, 1.0f, 0.0f);
        const bool onAxis = frame.grid && plane.pose == Pose{}; // which the grid draws
        if (!onAxis && std::abs(glm::dot(normal, back)) <= kEdgeOn) {
            const Vec3 middle =
                camera.pose.position - plane.pose.toLocal(camera.pose.position).y * normal - reach * back;
            const Vec3 along = reach * glm::cross(normal, back);
            strokes.push_back({middle - along, 2.0f, middle + along, packColor(Vec4(0.5f * plane.color, 1.0f))});
        }
    }
}

} // namespace

std::vector<DrawCall> prepareLines(Canvas& canvas, const RenderFrame& frame, const View& view)
{
    std::array<std::vector<Stroke>, 2> strokes; // depth-tested, then on top
    if (frame.camera.isOrthographic()) {
        addEdges(frame, strokes[0]);
    }
    for (const Line& line : frame.lines) {
        strokes[line.onTop ? 1 : 0].push_back({line.from, line.width, line.to, packColor(line.color)});
    }
    for (const Point& point : frame.points) {
        strokes[point.onTop ? 1 : 0].push_back({point.position, point.size, point.position, packColor(point.color)});
    }
    if (view.settings.frozenCamera) {
        addFrustum(view, strokes[1]);
    }
    const auto call = [&](const std::vector<Stroke>& group, Depth depth) {
        return DrawCall{.style = {{"line.vert"}, {"line.frag"}, &kLayout, depth, Blend::Over},
                        .vertices = 6,
                        .instances = static_cast<std::uint32_t>(group.size()),
                        .inputs = {{canvas.stream(group), 0}}};
    };
    return {call(strokes[0], Depth::Tested), call(strokes[1], Depth::Ignored)};
}

} // namespace tumble::render
