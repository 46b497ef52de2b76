#include "core/base/file.h"

#include "core/base/platform.h"

#include <atomic>
#include <cerrno>
#include <fstream>

namespace tumble {
namespace {

namespace fs = std::filesystem;

std::error_code replace(const fs::path& target, const fs::file_status& old, std::string_view bytes)
{
    std::error_code error = fs::exists(old) ? checkWritable(target) : std::error_code();
    if (error) {
        return error;
    }
    static std::atomic<unsigned> serial{0};
    fs::path draft;
    do {
        draft = target.parent_path() / (".tumble-" + std::to_string(processId()) + "-" + std::to_string(serial++));
        error = writeNewFile(draft, bytes);
    } while (error == std::errc::file_exists);

    std::error_code ignored;
    if (!error && fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!error) {
        fs::rename(draft, target, error);
    }
    if (error) {
        fs::remove(draft, ignored);
    }
    return error;
}

} // namespace

FileStamp FileStamp::of(const fs::path& file)
{
    std::error_code error;
    const FileStamp stamp{fs::last_write_time(file, error), fs::file_size(file, error)};
    return error ? FileStamp{} : stamp;
}

Result<std::string> readFile(const fs::path& file, std::uintmax_t maxBytes)
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        return Error{"cannot be read: " + error.message()}.at(file.string());
    }
    if (size > maxBytes) {
        return Error{"is larger than the limit of " + std::to_string(maxBytes >> 20) + " MiB"}.at(file.string());
    }
    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return Error{"cannot be read: " + std::generic_category().message(errno)}.at(file.string());
    }
    return bytes;
}

Status writeFileAtomically(const fs::path& file, std::string_view bytes)
{
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        error = writeInPlace(file, bytes);
    } else if (const fs::path target = fs::weakly_canonical(file, error); !error) {
        error = replace(target, old, bytes);
    }
    if (error) {
        return Error{"cannot be written: " + error.message()}.at(file.string());
    }
    return Done{};
}

} // namespace tumble
