#pragma once

#include <string>
#include <string_view>

namespace farshore::sources::tes3 {

/// The Windows code page of the names in content files, models and archives.
enum class Encoding { CentralEuropean = 1250, Cyrillic = 1251, Western = 1252 };

/// Text that the code page cannot hold comes back as it is.
[[nodiscard]] std::string toUtf8(std::string_view text, Encoding encoding);

}  // namespace farshore::sources::tes3
