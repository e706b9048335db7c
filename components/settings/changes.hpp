#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "components/settings/schema.hpp"

namespace farshore::settings {

/// What a settings file should say of one setting.
struct Change {
    const Setting* setting = nullptr;
    std::optional<std::string> value;  ///< With none, the file says nothing of it.

    friend bool operator==(const Change&, const Change&) = default;
};

/// A settings file's bytes with only those values changed. A new key goes at the end of its section, and a new section
/// at the end of the file. A line that already means the value stays as it is written.
/// Throws InputError if the file cannot be parsed, or a setting does not take its value.
[[nodiscard]] std::string withChanges(std::string bytes, std::span<const Change> changes, const std::string& fileName);

}  // namespace farshore::settings
