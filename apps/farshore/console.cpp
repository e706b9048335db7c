#include "apps/farshore/console.hpp"

#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <osg/Notify>
#include <unistd.h>

namespace farshore::app {

using namespace std::chrono_literals;

void say(std::string_view message) {
    fmt::print(stderr, "{}\n", message);
}

void sayError(std::string_view message) {
    fmt::print(stderr, "error: {}\n", message);
}

void sendOsgNoticesToStandardError() {
    struct Handler : osg::NotifyHandler {
        void notify(osg::NotifySeverity /*severity*/, const char* message) override { std::fputs(message, stderr); }
    };
    osg::setNotifyHandler(new Handler);
}

void quit(Exit status) {
    if (std::fflush(stdout) != 0) {
        sayError("the result could not be written to standard output");
        status = Exit::BadInput;
    }
    std::_Exit(static_cast<int>(status));
}

ProgressLine::ProgressLine() : terminal_(isatty(STDERR_FILENO) != 0), next_(Clock::now() + 1s) {}

ProgressLine::~ProgressLine() {
    if (terminal_ && shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(std::string_view activity, std::size_t done, std::size_t total, std::string_view unit) {
    const Clock::time_point now = Clock::now();
    if (now < next_) return;
    next_ = now + (terminal_ ? 250ms : 5000ms);
    shown_ = true;
    fmt::print(stderr, "{}: {} of {} {}{}", activity, done, total, unit, terminal_ ? "\x1b[K\r" : "\n");
}

}  // namespace farshore::app
