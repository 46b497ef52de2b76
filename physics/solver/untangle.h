#pragma once

#include "physics/collision/contacts.h"

namespace tumble::physics {

/// Slides apart the bodies that were placed inside each other. It moves them without giving them any speed.
class Untangle {
public:
    void apply(Bodies& bodies, const Contacts& contacts, float dt);

private:
    struct Shift {
        Vec3 sum{0.0f};
        float count = 0.0f;
    };

    std::vector<Shift> shifts_;
};

} // namespace tumble::physics
