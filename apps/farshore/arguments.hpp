#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace farshore::app {

using Clock = std::chrono::steady_clock;

/// A command line that makes no sense, whatever the files hold.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Option {
    const char* name;   ///< "size", or "output,o" with a short form.
    const char* value;  ///< What the help calls its value, such as "X,Y". Null for a switch.
    const char* help;
    bool repeatable = false;
};

/// What follows a command's name: its options, and at most one operand. Throws UsageError throughout.
class Arguments {
public:
    Arguments(const std::vector<std::string>& words, std::span<const Option> options, Clock::time_point processStart);

    [[nodiscard]] const std::optional<std::string>& operand() const { return operand_; }
    [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
    [[nodiscard]] std::span<const std::string> all(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name, double min, double max) const;
    /// One number for each part of `form`, such as "X,Y,Z" or "WxH". Empty if the option was not given.
    [[nodiscard]] std::vector<double> numbers(std::string_view name, std::string_view form, char separator = ',') const;

    [[nodiscard]] double secondsSinceStart() const;

    /// A copy with one more value of an option, after any others.
    [[nodiscard]] Arguments with(const std::string& name, std::string value) const;
    /// A copy for a process that started so long ago.
    [[nodiscard]] Arguments startedAgo(double seconds) const;

private:
    std::optional<std::string> operand_;
    std::map<std::string, std::vector<std::string>, std::less<>> values_;
    Clock::time_point processStart_;
};

/// The options as a table for `--help`.
[[nodiscard]] std::string describe(std::span<const Option> options);

}  // namespace farshore::app
