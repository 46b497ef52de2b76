#include "core/exchange/principal_axes.h"

#include "core/engine/mass_distribution.h"

namespace tumble::exchange {

Mat3 PrincipalAxes::inertia() const
{
    return engine::turnedTensor(Mat3(moments.x, 0, 0, 0, moments.y, 0, 0, 0, moments.z), orientation);
}

PrincipalAxes principalAxesOf(const Mat3& inertia)
{
    // Jacobi's method: each turn clears one product of inertia, and a few rounds clear all three.
    constexpr int kTurns = 24;
    Quat orientation = kNoRotation;
    Mat3 seen = inertia;
    for (int turn = 0; turn < kTurns; ++turn) {
        const int i = (turn + 1) % 3;
        const int j = (turn + 2) % 3;
        if (std::abs(seen[i][j]) > 1e-6f * (seen[i][i] + seen[j][j])) {
            const float angle = 0.5f * std::atan2(2.0f * seen[i][j], seen[i][i] - seen[j][j]);
            orientation = glm::normalize(orientation * glm::angleAxis(angle, Mat3(1.0f)[turn % 3]));
            seen = engine::turnedTensor(inertia, glm::conjugate(orientation));
        }
    }
    return {{seen[0][0], seen[1][1], seen[2][2]}, orientation};
}

} // namespace tumble::exchange
