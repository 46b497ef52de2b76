#pragma once

#include "core/base/distance_field.h"

#include <string>

namespace tumble::assets {

/// The bytes of an NRRD file: raw little-endian floats in metres, x fastest.
std::string encodeNrrd(const DistanceField& field);

} // namespace tumble::assets
