#include "render/frame/camera.h"
#include "render/frame/soft_mesh.h"
#include "tests/support/suite.h"

namespace tumble::test {

class FrameTest : public QObject {
    Q_OBJECT

    /// Twice that of the triangle that starts at this index, along its normal.
    static Vec3 areaAt(const render::Mesh& mesh, std::size_t first)
    {
        const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[first + i]].position; };
        return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }

    static float volumeOf(const render::Mesh& mesh)
    {
        float volume = 0.0f;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            volume += glm::dot(mesh.vertices[mesh.indices[i]].position, areaAt(mesh, i)) / 6.0f;
        }
        return volume;
    }

private slots:
    void primitivesEncloseTheirVolumeAndFaceOutward()
    {
        const std::vector<std::pair<render::MeshPtr, float>> volumes{{render::boxMesh(), 1.0f},
                                                                     {render::sphereMesh(), 4 * kPi / 3},
                                                                     {render::capsuleMesh(3.0f), 4 * kPi / 3 + 3 * kPi},
                                                                     {render::cylinderMesh(), kPi},
                                                                     {render::coneMesh(), kPi / 3}};
        for (const auto& [mesh, expected] : volumes) {
            for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
                QVERIFY(glm::dot(glm::normalize(areaAt(*mesh, i)), mesh->vertices[mesh->indices[i]].normal) > 0.99f);
            }
            VERIFY_NEAR(volumeOf(*mesh) / expected, 1.0, 0.01);
        }
    }

    void aSheetThroughASpheresPointsHasTheSpheresNormalsAtAnySize()
    {
        for (const float radius : {1e-3f, 1.0f}) {
            std::vector<Vec3> points;
            std::vector<TriangleMesh::Triangle> triangles;
            for (std::uint32_t i = 0; i < 25; ++i) {
                const Vec2 at = 0.1f * Vec2(glm::uvec2(i % 5, i / 5));
                points.push_back(radius * glm::normalize(Vec3(at, 1.0f)));
                if (i % 5 > 0 && i >= 5) {
                    triangles.insert(triangles.end(), {{i - 6, i - 5, i}, {i - 6, i, i - 1}});
                }
            }
            points.emplace_back(9.0f); // torn away
            const render::MeshPtr mesh = render::sheetMesh(points, std::vector<Vec2>(26), triangles);
            VERIFY_NEAR(mesh->vertices[12].normal, points[12] / radius, 0.01);
            VERIFY_NEAR(mesh->bounds.max.z, radius, 1e-6);
        }
    }

    void aTubeIsClosedAndFollowsTheCurveBetweenItsPoints()
    {
        std::vector<Vec3> points;
        std::vector<std::array<std::uint32_t, 2>> segments;
        for (std::uint32_t i = 0; i <= 12; ++i) {
            points.emplace_back(std::cos(i * kPi / 12), std::sin(i * kPi / 12), 0.0f);
            segments.push_back({i, i + 1});
        }
        segments.pop_back();
        const float radius = 0.02f;
        const auto tube = [&] { return render::tubeMesh(points, std::vector<Vec2>(13), segments, radius); };
        const render::MeshPtr whole = tube();
        for (const render::Vertex& vertex : whole->vertices) {
            // A straight piece would be 8.6 mm inside the circle.
            const Vec3 center = vertex.position - radius * vertex.normal;
            VERIFY_NEAR(glm::length(center), 1.0, center.y > 0.26f ? 0.001 : 0.009);
        }
        const float section = 2.0f * std::sqrt(2.0f) * radius * radius; // of an octagon
        VERIFY_NEAR(volumeOf(*whole) / section, kPi + radius, 0.02);
        segments.erase(segments.begin() + 5);
        VERIFY_NEAR(volumeOf(*tube()) / section, kPi * 11 / 12 + 2 * radius, 0.03);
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
