#include "tests/physics/lab.h"

using namespace tumble;
using namespace tumble::test;

class TunnellingTest : public QObject {
    Q_OBJECT

private slots:
    void noShotPassesAThinWall()
    {
        Dice dice(8);
        const std::vector<Geometry> walls{Box{{400, 0.002f, 400}}, terrain(400, 40), Cylinder{200, 0.01f}};
        for (const Geometry& wall : walls) {
            for (const ShapePtr& shape : convexShapes(0.1f)) {
                for (int trial = 0; trial < 6; ++trial) {
                    Lab lab(0);
                    lab.material.restitution = trial % 3 == 0 ? 0.8f : 0.0f;
                    lab.fix(wall);
                    const Vec3 velocity = dice.between(20, 480) * glm::normalize(dice.within(0.5f) - kY);
                    const BodyId shot = lab.add(shape, {dice.between(1, 5) * kY, dice.rotation()}, {}, velocity,
                                                dice.within(trial < 3 ? 0 : 100));
                    float lowest = kInfinity;
                    lab.run(0.4f, [&] { lowest = std::min(lowest, lab[shot].centerOfMass.y); });
                    QVERIFY2(lowest > 0, qPrintable(QString("wall %1, trial %2").arg(wall.index()).arg(trial)));
                }
            }
        }
    }

    void aSpinningCompoundDoesNotEither()
    {
        Dice dice(9);
        for (int trial = 0; trial < 200; ++trial) {
            Lab lab(0);
            lab.fix(Box{{400, 0.02f, 400}});
            const std::vector<ColliderDef> parts{{shapeOf(Box{Vec3(0.1f)}), {0.3f * kX}},
                                                 {shapeOf(Sphere{0.05f}), {-0.3f * kX}}};
            const BodyId shot = lab.world.addBody(
                {{3.0f * kY, dice.rotation()}, -dice.between(10, 300) * kY, dice.within(60), {}, parts});
            const double energy = lab.energy();
            float lowest = kInfinity;
            lab.run(0.5f, [&] {
                lowest = std::min({lowest, lab[shot].pose.toWorld(0.3f * kX).y, lab[shot].pose.toWorld(-0.3f * kX).y});
            });
            QVERIFY(lowest > 0);
            QVERIFY(lab.energy() < energy);
        }
    }

    void twoShotsMeetHeadOn()
    {
        Lab lab(0);
        const BodyId a = lab.add(Sphere{0.02f}, {-7.0f * kX}, {.mass = 1}, 300.0f * kX);
        const BodyId b = lab.add(Box{Vec3(0.04f)}, {9.0f * kX}, {.mass = 3}, -200.0f * kX);
        lab.run(0.2f);
        QVERIFY(lab.position(a).x < lab.position(b).x);
        VERIFY_NEAR(lab[b].velocity.x, (300 - 3 * 200) / 4.0, 0.5);
    }

    void aBallStruckWithinTheStepStopsAtTheWallBehindIt()
    {
        Lab lab(0);
        lab.material.restitution = 1;
        lab.add(Sphere{0.05f}, {-1.0f * kX}, {}, 200.0f * kX);
        const BodyId ball = lab.add(Sphere{0.05f}, {});
        lab.fix(Box{{0.01f, 9, 9}}, {kX});
        float farthest = 0;
        lab.run(0.5f, [&] { farthest = std::max(farthest, lab.position(ball).x); });
        VERIFY_NEAR(farthest, 0.96, 0.04);
    }

    void aFastBatNeverSwingsThroughABall()
    {
        for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
            for (int degrees = 20; degrees < 170; degrees += 11) {
                Lab lab(0);
                lab.add(Box{{4, 0.04f, 0.4f}}, {}, {.type = type}, {}, 70.0f * kZ);
                const BodyId ball = lab.add(Sphere{0.05f}, {turn(static_cast<float>(degrees), kZ) * (1.5f * kX)});
                lab.run(4 * kStep); // the bat's other end has not yet come round
                QVERIFY2(lab.speed(ball) > 50, qPrintable(QString::number(degrees)));
            }
        }
    }

    void aNearMissIsNotDeflected()
    {
        Dice dice(10);
        for (const Geometry& post :
             {Geometry(Box{}), Geometry(Sphere{}), Geometry(Cylinder{}), Geometry(boxMesh(Vec3(1)))}) {
            for (int trial = 0; trial < 10; ++trial) {
                Lab lab(0);
                lab.fix(post);
                const Vec3 velocity = dice.between(5, 300) * kX;
                const BodyId shot = lab.add(Sphere{0.05f}, {{-dice.between(1, 4), 0.552f, 0}}, {}, velocity);
                lab.run(1);
                VERIFY_NEAR(lab[shot].velocity, velocity, 1e-3);
            }
        }
    }

    void theSpeedCapWarnsOnce()
    {
        Lab lab;
        const BodyId shot = lab.add(Sphere{}, {}, {}, -1e30f * kY);
        lab.run(1);
        VERIFY_NEAR(lab.speed(shot), 500, 0.01);
        QCOMPARE(lab.count(Event::Kind::SpeedCapped), 1);
    }
};

TUMBLE_TEST(TunnellingTest)
#include "tunnelling_test.moc"
