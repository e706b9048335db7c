#include "components/core/paths.hpp"

#include <algorithm>
#include <cstdlib>

#include "components/core/text.hpp"

namespace farshore::core {
namespace {

namespace fs = std::filesystem;

fs::path userFolder(const char* variable, const char* underHome) {
    const char* chosen = std::getenv(variable);
    const char* home = std::getenv("HOME");
    return chosen && *chosen ? fs::path(chosen) : fs::path(home ? home : "") / underHome;
}

}  // namespace

std::optional<fs::path> findInAnyCase(fs::path folder, const fs::path& name) {
    std::error_code error;
    for (const fs::path& step : name) {
        fs::path found = folder / step;
        if (!fs::exists(found, error)) {
            found.clear();
            for (const fs::path& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
                if (!equalsIgnoringCase(entry.filename().string(), step.string())) continue;
                const fs::path match = folder / entry.filename();
                if (found.empty() || match < found) found = match;
            }
        }
        if (found.empty()) return std::nullopt;
        folder = found;
    }
    return folder;
}

fs::path namedFile(const fs::path& folder, std::string_view name) {
    std::u8string relative(name.begin(), name.end());
    std::ranges::replace(relative, u8'\\', u8'/');
    return findInAnyCase(folder, relative).value_or(folder / relative);
}

bool hasExtension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::contains(extensions, lowerCase(path.extension().string()));
}

fs::path configHome() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

fs::path dataHome() {
    return userFolder("XDG_DATA_HOME", ".local/share");
}

}  // namespace farshore::core
