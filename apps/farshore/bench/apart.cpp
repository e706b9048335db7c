#include "apps/farshore/bench/apart.hpp"

#include <cstring>
#include <system_error>

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

namespace farshore::app {
namespace {

enum Ending { Done, Threw, Unwritten };

/// Leaves in the file what the job returns, or the message that it throws.
[[noreturn]] void beChild(const std::function<Report()>& job, std::FILE* file) noexcept {
    Ending ending = Done;
    Report result;
    try {
        result = job();
    } catch (const std::exception& error) {
        ending = Threw;
        result = error.what();
    }
    const std::vector<std::uint8_t> bytes = Report::to_cbor(result);
    const bool isWritten = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
    std::_Exit(isWritten ? ending : Unwritten);
}

void require(bool succeeded, const char* failure) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), failure);
}

}  // namespace

Apart::Apart(const std::function<Report()>& job) : file_(std::tmpfile(), std::fclose) {
    require(file_ != nullptr, "cannot make a temporary file");
    const pid_t child = fork();
    require(child >= 0, "cannot start a process");
    if (child == 0) beChild(job, file_.get());

    int status = 0;
    require(waitpid(child, &status, 0) == child, "cannot wait for a process");
    if (WIFSIGNALED(status))
        throw std::runtime_error(fmt::format("a run ended early: {}", strsignal(WTERMSIG(status))));
    if (WEXITSTATUS(status) == Threw) throw std::runtime_error(result().get<std::string>());
    if (WEXITSTATUS(status) != Done) throw std::runtime_error("a run could not write its result to a temporary file");
}

Report Apart::result() const {
    std::rewind(file_.get());
    return Report::from_cbor(file_.get());
}

}  // namespace farshore::app
