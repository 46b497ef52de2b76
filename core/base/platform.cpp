#include "core/base/platform.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace tumble {
namespace {

constexpr int kAnswerDescriptor = 3; // not standard output, to which libraries print
constexpr int kPollMilliseconds = 20;

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

std::error_code writeAll(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return lastError();
        }
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return {};
}

std::error_code writeAndClose(int descriptor, std::string_view bytes, bool durable)
{
    std::error_code error = descriptor < 0 ? lastError() : writeAll(descriptor, bytes);
    if (!error && durable && fsync(descriptor) != 0) {
        error = lastError();
    }
    if (descriptor >= 0 && close(descriptor) != 0 && !error) {
        error = lastError();
    }
    return error;
}

std::string variable(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// Whatever way `runChild` is left, the child is gone and its pipe is closed.
struct Child {
    pid_t id = 0;
    int pipe = -1;

    ~Child()
    {
        if (id > 0) {
            kill(id, SIGKILL);
            wait();
        }
        close(pipe);
    }

    /// Whether it ended of its own accord, and well.
    bool wait()
    {
        int status = 0;
        while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
        }
        id = 0;
        return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    }
};

/// Gives an error number, or zero. Unlike a bare fork, posix_spawn is safe in a program that has threads.
int start(std::vector<std::string>& words, Child& child)
{
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        argv[i] = words[i].data();
    }
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return errno;
    }
    child.pipe = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], kAnswerDescriptor);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    }
    pid_t id = 0;
    const int problem = posix_spawn(&id, argv[0], &actions, nullptr, argv.data(), environ);
    child.id = problem == 0 ? id : 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return problem;
}

void lowerLimit(int resource, rlim_t most)
{
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

} // namespace

std::error_code writeNewFile(const std::filesystem::path& file, std::string_view bytes)
{
    return writeAndClose(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), bytes, true);
}

std::error_code writeInPlace(const std::filesystem::path& file, std::string_view bytes)
{
    return writeAndClose(open(file.c_str(), O_WRONLY | O_CLOEXEC), bytes, false);
}

std::error_code checkWritable(const std::filesystem::path& file)
{
    return access(file.c_str(), W_OK) == 0 ? std::error_code() : lastError();
}

void surviveOversizeWrites()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

std::string_view windowSystems()
{
    return variable("WAYLAND_DISPLAY").empty() ? "xcb" : "xcb;wayland";
}

std::string missingDisplayCause()
{
    const std::string display = variable("DISPLAY");
    return (display.empty() ? "there is no display" : "the display \"" + display + "\" does not answer") +
           " (on a server, put xvfb-run before the command)";
}

int processId()
{
    return getpid();
}

std::filesystem::path programFolder()
{
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::uint64_t machineMemory()
{
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGE_SIZE);
}

Result<ChildEnd> runChild(const std::filesystem::path& program, std::vector<std::string> arguments,
                          std::chrono::milliseconds limit, std::string& answer, const std::function<bool()>& goOn)
{
    const auto deadline = std::chrono::steady_clock::now() + limit;
    arguments.insert(arguments.begin(), program.string());
    Child child;
    if (const int problem = start(arguments, child); problem != 0) {
        return Error{program.string() + " cannot be started: " + std::generic_category().message(problem)};
    }
    std::vector<char> buffer(1 << 16);
    while (goOn()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return ChildEnd::TimedOut;
        }
        if (pollfd waiting{child.pipe, POLLIN, 0}; poll(&waiting, 1, kPollMilliseconds) <= 0) {
            continue;
        }
        const ssize_t count = read(child.pipe, buffer.data(), buffer.size());
        if (count == 0) {
            return child.wait() ? ChildEnd::Finished : ChildEnd::Crashed;
        }
        answer.append(buffer.data(), std::max<ssize_t>(count, 0));
    }
    return ChildEnd::Cancelled;
}

void confineThisProcess([[maybe_unused]] std::uint64_t memoryBytes)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lowerLimit(RLIMIT_CORE, 0);
#ifndef TUMBLE_SANITIZED // sanitizers reserve terabytes
    lowerLimit(RLIMIT_AS, memoryBytes);
#endif
}

bool answerParent(std::string_view bytes)
{
    return !writeAll(kAnswerDescriptor, bytes);
}

} // namespace tumble
