#include "components/core/cachefolder.hpp"

#include <cstdlib>
#include <utility>

namespace farshore::core {

std::optional<std::filesystem::path> defaultCacheFolder() {
    for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", "farshore"), {"HOME", ".cache/farshore"}}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && std::filesystem::path(value).is_absolute()) return std::filesystem::path(value) / below;
    }
    return std::nullopt;
}

}  // namespace farshore::core
