#pragma once

#include "physics/collision/contacts.h"

namespace tumble::physics {

/// Brings a pair's manifolds up to date for a step of `dt`.
void updateContact(Pair& pair, Contact& contact, const Bodies& bodies, const WorldSettings& settings, float dt);

/// The deepest overlap of a convex shape with any shape, or a gap.
Separation deepestOverlap(const Placed& convex, const Placed& other);

} // namespace tumble::physics
