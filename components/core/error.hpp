#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace farshore::core {

/// Where something was written: a file or a stand-in such as "--set", and a line from 1 (0 for the whole file).
struct Place {
    std::string file;
    int line = 0;

    /// "file:line", or "file".
    [[nodiscard]] std::string text() const { return line > 0 ? file + ':' + std::to_string(line) : file; }
};

/// Input that the user can mend. The message says where, what, and what to do.
class InputError : public std::runtime_error {
public:
    InputError(const Place& place, std::string_view cause)
        : std::runtime_error(place.text() + ": " + std::string(cause)) {}
};

}  // namespace farshore::core
