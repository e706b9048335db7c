#include "components/core/anycase.hpp"

#include "components/core/text.hpp"

namespace farshore::core {

namespace fs = std::filesystem;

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

}  // namespace farshore::core
