#pragma once

#include <string>

namespace tumble::scene {

/// The JSON Schema (draft 7) of a scene file as Tumble saves it, made from the property tables.
std::string jsonSchema();

} // namespace tumble::scene
