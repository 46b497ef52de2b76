#include "physics/solver/contact_batch.h"

namespace tumble::physics {

bool hasReweighed(const BatchView& view, const ContactBatch& batch)
{
    int any = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
        any |= view.reweighed[batch.a[lane]] | view.reweighed[batch.b[lane]];
    }
    return any != 0;
}

void storeBatch(const BatchView& view, const ContactBatch& batch)
{
    const BatchRow* const rows = view.rows + batch.firstRow;
    const float rate = 1.0f / view.h;
    constexpr float kSteadySeconds = 0.8f;
    const float smoothing = view.dt / (kSteadySeconds + view.dt);
    for (int lane = 0; lane < batch.links; ++lane) {
        prefetchLinkAfter(view, batch.firstLink + lane);
        Manifold& manifold = *view.links[batch.firstLink + lane].manifold;
        for (int i = 0; i < manifold.count; ++i) {
            Manifold::Point& point = manifold.storage[i];
            point.force = rate * rows[i].impulse[lane];
            point.impulse = rows[i].total[lane];
        }
        manifold.steadyForce += smoothing * (manifold.totalForce() - manifold.steadyForce);

        manifold.frictionForce = rate * (rows[batch.points].impulse[lane] * batch.tangent.get(lane) +
                                         rows[batch.points + 1].impulse[lane] * batch.bitangent.get(lane));
        manifold.twistTorque = batch.points > 1 ? rate * rows[batch.twistRow()].impulse[lane] : 0.0f;
        for (int axis = 0; axis < 3; ++axis) {
            manifold.rollingTorque[axis] = batch.rolls ? rate * rows[batch.rollingRow() + axis].impulse[lane] : 0.0f;
        }
    }
}

} // namespace tumble::physics
