#pragma once

#include <string_view>

#include "apps/farshore/command.hpp"

namespace farshore::app {

/// A line on standard error, which takes all that is not a result.
void say(std::string_view message);
void sayError(std::string_view message);

/// OSG writes its notices to standard output, where they would spoil a result.
void sendOsgNoticesToStandardError();

/// Ends the process without taking the world or the GL context apart, which the system does sooner.
[[noreturn]] void quit(Exit status);

/// Keeps the user told of long work, and says nothing of short work.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// "Loading: 12 of 80 chunks". Cheap enough for every frame.
    void show(std::string_view activity, std::size_t done, std::size_t total, std::string_view unit);

private:
    bool terminal_;  ///< A terminal gets one line, written over and over. A log gets a few.
    bool shown_ = false;
    Clock::time_point next_;
};

}  // namespace farshore::app
