#pragma once

#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace farshore::fuzz {

/// One of our parsers. For any bytes, it gives a sound result or throws InputError: all else is a fault.
struct Parser {
    std::string name;
    /// `scratch` is for the parsers that take a path.
    void (*read)(std::string_view bytes, const test::TempFolder& scratch);
    std::vector<std::string> seeds;  ///< Valid files to start from.
};

[[nodiscard]] std::vector<Parser> textParsers();
[[nodiscard]] std::vector<Parser> binaryParsers();

[[nodiscard]] inline std::vector<Parser> parsers() {
    std::vector<Parser> all = textParsers();
    all.append_range(binaryParsers());
    return all;
}

/// Drops its warnings.
[[nodiscard]] inline core::Log quiet() {
    return core::Log(nullptr);
}

}  // namespace farshore::fuzz
