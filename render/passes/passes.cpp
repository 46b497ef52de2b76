#include "render/passes/passes.h"

#include "render/passes/line_pass.h"
#include "render/passes/uniforms.h"

#include <QElapsedTimer>

namespace tumble::render {

Result<FrameStatistics> Passes::draw(const RenderFrame& frame, const RenderSettings& settings, QSize size,
                                     glm::ivec4 tile, float pixelRatio)
{
    QElapsedTimer clock;
    clock.start();
    table_.update(frame);
    statics_.update(frame.instances, table_.spheres(), settings.merging);
    const View view(frame, settings, table_.spheres(), Vec2(size.width(), size.height()), tile,
                    canvas_.depthFloor() == 0.0f);
    const DrawList list(frame.instances, table_.spheres(), statics_, view);
    const float planMs = 1e-6f * static_cast<float>(clock.nsecsElapsed());

    const Status drawn = canvas_.device().submit([&](QRhiCommandBuffer& commands) {
        const FrameUniforms uniforms(frame, view, pixelRatio, canvas_.depthFloor());
        canvas_.beginFrame(commands, std::as_bytes(std::span(&uniforms, 1)));
        Calls calls = prepare(frame, view, list);
        drawShadows(view, calls);
        const Sampled depths = drawDepths(view, calls);
        if (!list.outlined.empty()) {
            const Area area = view.areaOf(list.outlined, 4.0f * pixelRatio); // more than the line's width
            calls.overlays.insert(calls.overlays.begin(), drawSelection(view, calls, area));
        }
        drawPicture(view, calls, depths);
        canvas_.endFrame();
    });
    if (!drawn) {
        picture_ = nullptr;
        return drawn.error();
    }
    FrameStatistics statistics = canvas_.takeStatistics();
    statistics.planMs = planMs;
    statistics.cpuMs += planMs;
    statistics.visible = list.visible;
    statistics.culled = list.culled;
    statistics.merged = list.merged;
    statistics.moved = table_.moved();
    return statistics;
}

Passes::Calls Passes::prepare(const RenderFrame& frame, const View& view, const DrawList& list)
{
    Calls calls;
    textures_.dropUnused();
    lighting_.prepare(frame, view);
    const Sampled table = table_.upload(canvas_);
    canvas_.enter(Pass::Meshes);
    calls.meshes = meshes_.prepare(list, view, table);
    canvas_.enter(Pass::Fluid);
    fluid_.prepare(frame, view);
    if (view.settings.mode == ViewMode::Shaded) {
        canvas_.enter(Pass::Backdrop);
        calls.backdrop = prepareBackdrop(canvas_, frame, lighting_, textures_);
    }
    canvas_.enter(Pass::Lines);
    calls.overlays = prepareLines(canvas_, frame, view);
    return calls;
}

void Passes::drawShadows(const View& view, const Calls& calls)
{
    canvas_.enter(Pass::Shadows);
    canvas_.beginLayer(lighting_.shadowMap());
    canvas_.draw(calls.meshes.shadows);
    fluid_.drawShadows(view);
    canvas_.endLayer();
}

Sampled Passes::drawDepths(const View& view, const Calls& calls)
{
    const bool occludes = view.preset.fine && (view.settings.mode == ViewMode::Shaded || fluid_.hasSpheres());
    if (!occludes && !fluid_.hasSurface()) {
        return {};
    }
    canvas_.enter(Pass::Depth);
    const Target& depths = canvas_.target("depths", {coarseSize(view), QRhiTexture::D32F});
    canvas_.beginLayer(depths);
    canvas_.draw(calls.meshes.depths);
    canvas_.draw(calls.backdrop.depths);
    if (fluid_.hasSpheres()) {
        fluid_.drawSphereDepths();
    }
    canvas_.endLayer();
    if (occludes) {
        canvas_.enter(Pass::Occlusion);
        lighting_.drawOcclusion({depths.texture.get()});
    }
    return {depths.texture.get()};
}

DrawCall Passes::drawSelection(const View& view, const Calls& calls, Area area)
{
    canvas_.enter(Pass::Selection);
    const Target& mask = canvas_.target("selection", {{view.size.x, view.size.y}, QRhiTexture::R8});
    canvas_.beginLayer(mask);
    canvas_.draw(calls.meshes.outlined);
    canvas_.endLayer();
    Textures textures;
    textures[kOwn] = {mask.texture.get()};
    DrawCall outline = canvas_.covering(area, {"outline.frag"}, textures);
    outline.style.blend = Blend::Over;
    return outline;
}

void Passes::drawPicture(const View& view, const Calls& calls, Sampled depths)
{
    canvas_.enter(Pass::Fluid);
    const Sampled surface = fluid_.hasSurface() ? fluid_.findSurface(view, depths) : Sampled{};

    canvas_.enter(Pass::Meshes);
    const int samples = canvas_.device().rhi().supportedSampleCounts().contains(4) ? view.preset.samples : 1;
    const Target& picture = canvas_.target("picture", {{view.size.x, view.size.y}, QRhiTexture::RGBA8, true, samples});
    picture_ = picture.texture.get();
    canvas_.beginLayer(picture, view.settings.mode == ViewMode::Overdraw ? QColor(Qt::black) : QColor(24, 27, 33));
    canvas_.draw(calls.meshes.opaque);
    if (fluid_.hasSpheres()) {
        canvas_.enter(Pass::Fluid);
        fluid_.drawSpheres();
    }
    canvas_.enter(Pass::Backdrop);
    canvas_.draw(calls.backdrop.colors);

    // Glass that is in the water or behind it is seen through it. The depth test leaves the rest for afterwards.
    if (fluid_.hasSurface()) {
        canvas_.enter(Pass::Glass);
        for (DrawCall call : calls.meshes.glass) {
            call.textures[kNearestGlass] = surface;
            canvas_.draw(call);
        }
        canvas_.endLayer();
        canvas_.enter(Pass::Fluid);
        const DrawCall water = fluid_.surfaceCall(surface, depths, picture);
        canvas_.resumeLayer(picture);
        canvas_.draw(water);
    }
    canvas_.enter(Pass::Glass);
    canvas_.draw(calls.meshes.glass);
    canvas_.enter(Pass::Lines);
    canvas_.draw(calls.overlays);
    canvas_.endLayer();
}

} // namespace tumble::render
