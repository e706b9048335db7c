#pragma once

#include <filesystem>
#include <optional>

namespace farshore::core {

/// `name` under `folder`, in whichever letter case it has there.
[[nodiscard]] std::optional<std::filesystem::path> findInAnyCase(std::filesystem::path folder,
                                                                 const std::filesystem::path& name);

}  // namespace farshore::core
