#pragma once

#include "core/base/result.h"
#include "core/scene/value.h"

#include <optional>

namespace tumble::exchange {

inline constexpr const char* kRigidBodies = "KHR_physics_rigid_bodies";
inline constexpr const char* kImplicitShapes = "KHR_implicit_shapes";
inline constexpr const char* kLights = "KHR_lights_punctual";

/// A place in a glTF's JSON, which may be absent. A value of the wrong kind reads as absent too, and the first such is
/// kept as the fault of the whole file, so that a reader need ask only once, at its end.
class Entry {
public:
    /// Both must outlive all entries.
    Entry(const scene::Value& root, Status& fault) : value_(&root), fault_(&fault) {}

    explicit operator bool() const { return value_ != nullptr; }
    Entry operator[](const std::string& key) const;
    /// For extras, which may be of any kind.
    Entry ifObject() const
    {
        return below(value_ != nullptr && value_->record() != nullptr ? value_ : nullptr, place_);
    }
    /// Of a list.
    std::size_t size() const;
    Entry item(std::size_t number) const;
    std::vector<Entry> items() const;

    bool flag() const;
    std::string text() const;
    std::optional<float> number() const;
    /// A number that may not be negative.
    std::optional<float> amount() const;
    std::optional<Vec3> vector() const;
    std::optional<Quat> rotation() const;
    /// A whole number below the count.
    std::optional<std::size_t> index(std::size_t count) const;
    /// The item of the list that this is the index of.
    Entry in(const Entry& list) const;

    void refuse(const std::string& cause) const;
    /// Refuses an absent one.
    Entry required() const;

private:
    Entry below(const scene::Value* value, std::string place) const;
    std::optional<Vec4> numbers(int count) const;

    const scene::Value* value_;
    Status* fault_;
    std::string place_;
};

} // namespace tumble::exchange
