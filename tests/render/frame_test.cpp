#include "render/frame/camera.h"
#include "render/frame/mesh.h"
#include "tests/support/suite.h"

namespace tumble::test {

class FrameTest : public QObject {
    Q_OBJECT

private slots:
    void primitivesEncloseTheirVolumeAndFaceOutward()
    {
        const std::vector<std::pair<render::MeshPtr, float>> volumes{{render::boxMesh(), 1.0f},
                                                                     {render::sphereMesh(), 4 * kPi / 3},
                                                                     {render::capsuleMesh(3.0f), 4 * kPi / 3 + 3 * kPi},
                                                                     {render::cylinderMesh(), kPi},
                                                                     {render::coneMesh(), kPi / 3}};
        for (const auto& [mesh, expected] : volumes) {
            float volume = 0.0f;
            for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
                const render::Vertex& a = mesh->vertices[mesh->indices[i]];
                const Vec3 area = glm::cross(mesh->vertices[mesh->indices[i + 1]].position - a.position,
                                             mesh->vertices[mesh->indices[i + 2]].position - a.position);
                volume += glm::dot(a.position, area) / 6.0f;
                QVERIFY(glm::dot(glm::normalize(area), a.normal) > 0.99f);
            }
            VERIFY_NEAR(volume / expected, 1.0, 0.01);
        }
    }

    void framingHoldsTheBoxAndNearlyFillsThePicture()
    {
        const Aabb box{{3, -1, 10}, {40, 2, 12}};
        for (const float aspect : {0.3f, 1.0f, 3.0f}) {
            const render::Camera camera = render::Camera::framing(box, aspect);
            float widest = 0.0f;
            for (int corner = 0; corner < 8; ++corner) {
                const Vec3 side(corner % 2, glm::ivec2(corner / 2 % 2, corner / 4));
                const Vec3 seen = camera.pose.toLocal(box.min + side * box.size());
                QVERIFY(seen.z < 0.0f);
                widest = std::max({widest, std::abs(seen.x / seen.z) / aspect, std::abs(seen.y / seen.z)});
            }
            VERIFY_NEAR(widest / std::tan(glm::radians(0.5f * camera.fov)), 0.9, 0.1);
        }
    }
};

TUMBLE_TEST(FrameTest)

} // namespace tumble::test

#include "frame_test.moc"
