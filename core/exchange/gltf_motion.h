#pragma once

#include "core/engine/simulation.h"
#include "core/exchange/gltf_export.h"

namespace tumble::exchange {

/// Gathers moments of a run into one animation: keys for the nodes of bodies, and morph targets for cloth and rope.
class GltfMotion {
public:
    /// `seconds` is how long the run will be.
    GltfMotion(GltfExport& out, double seconds);

    /// Refuses, before any is made, more keys than a file can hold.
    Status checkRoomFor(double moments) const;
    void record(const engine::Simulation& run, bool last);
    /// With nothing recorded, it adds only the surfaces of cloth and rope, as they are placed.
    void write();

private:
    struct Track {
        std::string id;
        std::vector<Vec3> positions{};
        std::vector<Vec4> rotations{};
    };

    struct Surface {
        std::string id;
        std::shared_ptr<engine::SoftLook> look;
        std::vector<engine::SoftFrame> states{};
    };

    void recordPose(Track& track, const Pose& pose) const;
    template <class Vector>
    void addKeys(int node, const char* path, const std::vector<Vector>& values);
    void addChannel(int node, const char* path, int times, int values);
    int timesAccessor(const std::vector<float>& times);
    void writeSurface(const Surface& surface);

    GltfExport& out_;
    std::vector<Track> tracks_;
    std::vector<float> times_;
    std::vector<Surface> surfaces_;
    std::vector<float> surfaceTimes_;
    double surfaceInterval_ = 0.0;
    std::map<std::vector<float>, int> timeAccessors_;
    std::optional<int> weights_;
    List samplers_;
    List channels_;
};

} // namespace tumble::exchange
