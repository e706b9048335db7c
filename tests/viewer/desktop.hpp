#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <sys/types.h>

#include "components/core/image.hpp"

namespace farshore::test {

/// A shell's command, which is ended with this object.
class Process {
public:
    explicit Process(const std::string& command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Nothing while it runs.
    [[nodiscard]] std::optional<int> status();

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// An X server of its own, with files in the working folder.
class Desktop {
public:
    static constexpr int width = 320;
    static constexpr int height = 180;

    Desktop();

    /// The command, made to show its windows here.
    [[nodiscard]] std::string showing(const std::string& command) const;
    /// Returns whether it succeeded.
    bool xdotool(const std::string& arguments) const;
    /// How many of the screen's pixels pass.
    [[nodiscard]] static int count(const std::function<bool(core::Rgba)>& passes);

private:
    Process server_;
    int display_ = -1;
};

}  // namespace farshore::test
