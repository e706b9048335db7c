#include "components/sources/worldfile/resource.hpp"

#include <algorithm>

#include "components/core/files.hpp"
#include "components/core/paths.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/library.hpp"
#include "components/sources/worldfile/section.hpp"

namespace farshore::sources::worldfile {

std::string_view unquoted(std::string_view text) {
    text = core::trim(text);
    const bool quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
    return quoted ? text.substr(1, text.size() - 2) : text;
}

Resource toResource(std::string_view text, const std::filesystem::path& folder,
                    std::span<const std::string_view> builtins, const core::Place& place) {
    constexpr std::string_view prefix = "builtin:";
    text = unquoted(text);
    if (text.empty()) throw core::InputError(place, "a file's name is missing");
    if (core::equalsIgnoringCase(text.substr(0, prefix.size()), prefix)) {
        const std::string name = core::lowerCase(core::trim(text.substr(prefix.size())));
        if (std::ranges::contains(builtins, name)) return {{}, name, place};
        throw core::InputError(place, core::inQuotes(name) + " is not built in" + suggestion(name, builtins));
    }
    return {core::namedFile(folder, text), {}, place};
}

std::optional<core::Image> tryReadImage(const Resource& file, const core::Log& log) {
    try {
        return assets::readImage(file.path);
    } catch (const core::InputError& error) {
        log.warn(file.place.text() + ": " + error.what());
        return std::nullopt;
    }
}

std::string_view builtinFile(std::string_view name) {
    return core::embeddedFile("worlds/" + std::string(name)).value();
}

}  // namespace farshore::sources::worldfile
