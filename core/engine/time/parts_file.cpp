#include "core/engine/time/parts_file.h"

#include "core/base/hash.h"

#include <zstd.h>

#include <bit>

namespace tumble::engine {
namespace {

static_assert(std::endian::native == std::endian::little, "recordings are little-endian");

constexpr std::string_view kMagic = "TUMBLREC";
constexpr std::size_t kFileHeaderBytes = 12;
constexpr std::size_t kSummedBytes = 12; // of a part's header: its tag and two sizes
constexpr std::size_t kPartHeaderBytes = kSummedBytes + 8;

std::uint64_t checksumOf(std::string_view header, std::string_view packed)
{
    Hasher hasher;
    hasher.addAll(header);
    hasher.addAll(packed);
    return hasher.value();
}

} // namespace

PartWriter::PartWriter() : bytes_(kMagic)
{
    appendNumber(bytes_, kRecordingVersion);
}

Status PartWriter::add(std::string_view tag, std::string_view content)
{
    if (content.size() > kMaxPartBytes) {
        return Error{"it is larger than the limit of " + std::to_string(kMaxPartBytes >> 20) + " MB"};
    }
    std::string packed(ZSTD_compressBound(content.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) {
        return Error{ZSTD_getErrorName(size)};
    }
    packed.resize(size);
    std::string header(tag);
    appendNumber(header, static_cast<std::uint32_t>(packed.size()));
    appendNumber(header, static_cast<std::uint32_t>(content.size()));
    appendNumber(header, checksumOf(header, packed));
    bytes_.append(header).append(packed);
    return Done{};
}

PartReader::PartReader(std::string_view bytes) : bytes_(bytes), at_(kFileHeaderBytes) {}

Result<PartReader> PartReader::open(std::string_view bytes)
{
    if (bytes.size() < kFileHeaderBytes || !bytes.starts_with(kMagic)) {
        return Error{"this is not a Tumble recording"};
    }
    std::string_view rest = bytes.substr(kMagic.size());
    if (const auto version = takeNumber<std::uint32_t>(rest); version > kRecordingVersion) {
        return Error{"its format is version " + std::to_string(version) + ", which needs a newer Tumble"};
    }
    return PartReader(bytes);
}

Result<Part> PartReader::next()
{
    const std::string_view whole = bytes_.substr(at_);
    const Error cut{"the file is cut short at byte " + std::to_string(bytes_.size())};
    const Error damaged{"the part at byte " + std::to_string(at_) + " is damaged"};
    if (whole.size() < kPartHeaderBytes) {
        return cut;
    }
    std::string_view rest = whole.substr(4);
    const auto packedSize = takeNumber<std::uint32_t>(rest);
    const auto size = takeNumber<std::uint32_t>(rest);
    const auto checksum = takeNumber<std::uint64_t>(rest);
    if (packedSize > rest.size()) {
        return cut;
    }
    const std::string_view packed = rest.substr(0, packedSize);
    if (checksum != checksumOf(whole.substr(0, kSummedBytes), packed) || size > kMaxPartBytes ||
        ZSTD_getFrameContentSize(packed.data(), packed.size()) != size) {
        return damaged;
    }
    Part part{std::string(whole.substr(0, 4)), std::string(size, '\0')};
    if (ZSTD_decompress(part.content.data(), size, packed.data(), packed.size()) != size) {
        return damaged;
    }
    at_ += kPartHeaderBytes + packedSize;
    return part;
}

} // namespace tumble::engine
