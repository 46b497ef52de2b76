#pragma once

#include "core/assets/decomposition.h"

#include <filesystem>
#include <optional>

namespace tumble::assets {

/// Differs between any two versions of the code that bakes and decomposes.
std::string_view bakerStamp();

/// Baked fields and decompositions in a folder, a file each, which several threads and programs may share. Nothing here
/// fails: what cannot be written is not kept, and what cannot be trusted is not found.
class FieldStore {
public:
    /// The folder is made when there is something to keep. Entries of another `baker` are stale.
    explicit FieldStore(std::filesystem::path folder, std::uintmax_t budgetBytes = std::uintmax_t{1} << 30,
                        std::string_view baker = bakerStamp());

    /// `content` is a hash of the mesh.
    std::optional<Bake> find(std::uint64_t content, const BakeOptions& options) const;
    std::optional<Decomposition> findHulls(std::uint64_t content, const DecomposeOptions& options) const;
    /// The entries used longest ago make room for it.
    void keep(std::uint64_t content, const BakeOptions& options, const Bake& bake) const;
    void keep(std::uint64_t content, const DecomposeOptions& options, const Decomposition& decomposition) const;

private:
    std::filesystem::path fileOf(std::uint64_t content, const BakeOptions& options) const;
    std::filesystem::path fileOf(std::uint64_t content, const DecomposeOptions& options) const;
    /// An entry's bytes start with room for its checksum.
    std::optional<std::string> read(const std::filesystem::path& file) const;
    void write(const std::filesystem::path& file, std::string bytes) const;
    std::uint64_t checksum(const std::filesystem::path& file, std::string_view bytes) const;
    void shrinkTo(std::uintmax_t bytes) const;

    std::filesystem::path folder_;
    std::uintmax_t budget_;
    std::string baker_;
};

} // namespace tumble::assets
