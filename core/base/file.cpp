#include "core/base/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <fstream>

namespace tumble {
namespace {

namespace fs = std::filesystem;

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

std::error_code writeAndClose(int descriptor, std::string_view bytes, bool durable)
{
    if (descriptor < 0) {
        return lastError();
    }
    std::error_code error;
    while (!bytes.empty() && !error) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            error = lastError();
        }
    }
    if (!error && durable && ::fsync(descriptor) != 0) {
        error = lastError();
    }
    if (::close(descriptor) != 0 && !error) {
        error = lastError();
    }
    return error;
}

std::error_code replace(const fs::path& target, const fs::file_status& old, std::string_view bytes)
{
    if (fs::exists(old) && ::access(target.c_str(), W_OK) != 0) {
        return lastError();
    }
    static std::atomic<unsigned> serial{0};
    fs::path draft;
    int descriptor = -1;
    do {
        draft = target.parent_path() / (".tumble-" + std::to_string(::getpid()) + "-" + std::to_string(serial++));
        descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);

    std::error_code error = writeAndClose(descriptor, bytes, true);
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
        return Error{"cannot be read: " + lastError().message()}.at(file.string());
    }
    return bytes;
}

Status writeFileAtomically(const fs::path& file, std::string_view bytes)
{
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        error = writeAndClose(::open(file.c_str(), O_WRONLY | O_CLOEXEC), bytes, false);
    } else if (const fs::path target = fs::weakly_canonical(file, error); !error) {
        error = replace(target, old, bytes);
    }
    if (error) {
        return Error{"cannot be written: " + error.message()}.at(file.string());
    }
    return Done{};
}

} // namespace tumble
