#pragma once

#include "core/scene/object.h"
#include "core/scene/property.h"

#include <array>
#include <span>

// Between the structs that tables describe and the records of a scene file.

namespace tumble::scene {

inline constexpr std::array<std::string_view, 5> kSceneKeys{"format", "version", "world", "materials", "objects"};

/// Fills structs from records.
class RecordReader {
public:
    /// Relative file paths start from the folder. An unknown or idle key is a warning when there is a list for those,
    /// and otherwise an error.
    RecordReader(std::filesystem::path folder, std::vector<std::string>* warnings);

    /// Sets the fields that the record has. The caller deals with the `others` among its keys.
    Status read(const Table& table, void* owner, const Value& record, const std::string& path,
                std::span<const std::string_view> others = {}) const;
    /// Null resets the property.
    Status set(const Table& table, const Property& property, void* owner, const Value& value,
               const std::string& path) const;

private:
    Status doubt(const std::string& path, const std::string& cause) const;

    std::filesystem::path folder_;
    std::vector<std::string>* warnings_;
};

/// The fields that differ from their defaults, with file paths relative to the folder. `source` is the record that the
/// struct was read from, or null: its keys keep their order, and those that the table does not know are kept.
Value::Record toRecord(const Table& table, const void* owner, const Value* source, const std::filesystem::path& folder);

/// Resets the fields that have no meaning for the owner's `type`, in its groups too.
void resetIdleFields(const Table& table, void* owner);

/// Why a property does not apply.
std::string onlyFor(const Property& property);

/// Absolute and without links, so that ".." means the same to us as to the system.
std::filesystem::path realFolder(const std::filesystem::path& folder);

} // namespace tumble::scene
