#pragma once

#include "render/passes/lighting.h"

namespace tumble::render {

/// Particles, as spheres painted on one triangle each, or as a surface that is found on the screen (van der Laan, Green
/// and Sainz, 2009). The vertex shaders fetch them from a texture, because QRhi can adopt another context's texture but
/// not its buffer.
class FluidPass {
public:
    FluidPass(Canvas& canvas, const Lighting& lighting) : canvas_(canvas), lighting_(lighting) {}

    void prepare(const RenderFrame& frame, const View& view);
    bool hasSpheres() const { return texture_ && !isSurface_; }
    bool hasSurface() const { return texture_ && isSurface_; }

    void drawShadows(const View& view);
    void drawSphereDepths();
    void drawSpheres();

    /// Draws and smooths the thickness and nearness of what is in front of the depths.
    Sampled findSurface(const View& view, Sampled depths);
    /// The call that shades that surface, through which a copy of the picture so far is seen.
    DrawCall surfaceCall(Sampled surface, Sampled depths, const Target& picture);

private:
    void adopt(const ParticleView& view);
    void upload(const ParticleView& view);
    void drawParticles(DrawCall call);

    Canvas& canvas_;
    const Lighting& lighting_;
    ParticleViewPtr view_;
    ImagePtr texture_;
    bool ownsTexture_ = false;
    bool isSurface_ = false;
    int paint_ = 0; // the variant of particle.vert
    Area area_ = kWholePicture;
};

} // namespace tumble::render
