// Drops a ball from 5 m onto a floor, and says where it is.

#include "physics/world.h"

#include <cstdio>

int main()
{
    using namespace tumble;
    using namespace tumble::physics;

    World world;
    world.addBody({.settings = {.type = BodyType::Static}, .colliders = {{*makeShape(Plane{})}}});
    const BodyId ball = world.addBody({.pose = {{0.0f, 5.0f, 0.0f}}, .colliders = {{*makeShape(Sphere{0.25f})}}});

    Jobs jobs; // a thread for each core
    for (int step = 1; step <= 90; ++step) {
        world.step(1.0f / 60.0f, jobs);
        if (step % 30 == 0) {
            std::printf("%.1f s: %.2f m\n", step / 60.0, world.state(ball).pose.position.y);
        }
    }
}
