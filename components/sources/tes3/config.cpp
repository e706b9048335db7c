#include "components/sources/tes3/config.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "components/core/files.hpp"
#include "components/core/paths.hpp"
#include "components/core/text.hpp"

namespace farshore::sources::tes3 {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxConfigBytes = 16 << 20;
constexpr int maxLines = 100'000;
constexpr std::size_t maxChained = 64;
constexpr std::size_t maxListed = 16'384;

/// The values of each key, in the order written.
using Options = std::map<std::string, std::vector<Named>>;

/// Between quotes `&` escapes the next letter, and what follows them is ignored.
std::string unquoted(std::string_view value, const core::Place& place) {
    if (!value.starts_with('"')) return std::string(value);
    std::string text;
    for (std::size_t at = 1; at < value.size(); ++at) {
        if (value[at] == '"') return text;
        if (value[at] == '&' && ++at == value.size()) break;
        text += value[at];
    }
    throw core::InputError(place, "the closing quote is missing");
}

fs::path userConfigFolder() {
    return core::configHome() / "openmw";
}

fs::path userDataFolder() {
    return core::dataHome() / "openmw";
}

fs::path resolvedFolder(const Named& value, const fs::path& base) {
    std::string text = unquoted(value.name, value.place);
    std::ranges::replace(text, '\\', '/');
    const std::pair<std::string_view, fs::path> tokens[] = {
        {"?local?", base.empty() ? "." : base},
        {"?global?", "/usr/share/games"},
        {"?userconfig?", userConfigFolder()},
        {"?userdata?", userDataFolder()},
    };
    for (const auto& [token, folder] : tokens) {
        if (text.starts_with(token)) return folder / fs::path(text.substr(token.size())).relative_path();
    }
    return base / text;
}

Options readOptions(const fs::path& path) {
    const std::string bytes = core::readFile(path, maxConfigBytes);
    Options options;
    core::Place place{path.string()};
    for (std::string_view rest = core::plainText(bytes, place.file); !rest.empty();) {
        if (++place.line > maxLines) throw core::InputError(place, fmt::format("the limit is {} lines", maxLines));
        const std::string_view text = core::trim(core::takeLine(rest));
        if (text.empty() || text.starts_with('#')) continue;
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos) {
            throw core::InputError(place, "expected a line such as content=Morrowind.esm, got " + core::inQuotes(text));
        }
        const std::string key = core::lowerCase(core::trim(text.substr(0, equals)));
        Named value{std::string(core::trim(text.substr(equals + 1))), place};
        if (value.name.empty()) continue;
        if (key == "data" || key == "data-local" || key == "config") {
            value.name = resolvedFolder(value, path.parent_path()).string();
        }
        options[key].push_back(std::move(value));
    }
    return options;
}

void layOver(Options& lower, const Options& higher) {
    for (const auto& [key, values] : higher) lower[key].insert(lower[key].end(), values.begin(), values.end());
}

Encoding encodingNamed(const Named& value) {
    const std::string name = unquoted(value.name, value.place);
    for (const Encoding encoding : {Encoding::CentralEuropean, Encoding::Cyrillic, Encoding::Western}) {
        if (core::equalsIgnoringCase(name, "win" + std::to_string(static_cast<int>(encoding)))) return encoding;
    }
    throw core::InputError(value.place,
                           "encoding must be win1250, win1251 or win1252, got " + core::inQuotes(value.name));
}

void checkCount(Options& options, const std::string& key, std::size_t limit) {
    if (options[key].size() <= limit) return;
    throw core::InputError(options[key][limit].place, fmt::format("the limit is {} {}= lines", limit, key));
}

std::vector<Named> fileNames(std::vector<Named> values) {
    for (Named& value : values) value.name = unquoted(value.name, value.place);
    return values;
}

/// The file and those that `config=` leads to, breadth first, each once.
Options readChain(const fs::path& root, std::vector<fs::path>& folders) {
    const Options first = readOptions(root);
    Options options = first;
    folders = {root.parent_path()};
    std::set<fs::path> seen{fs::canonical(root)};
    for (std::size_t next = 0; next < options["config"].size(); ++next) {
        checkCount(options, "config", maxChained);
        const fs::path folder = options["config"][next].name;
        std::error_code absent;
        const fs::path file = fs::canonical(folder / "openmw.cfg", absent);
        if (!absent && !seen.insert(file).second) continue;

        Options higher = absent ? Options{} : readOptions(folder / "openmw.cfg");
        for (const Named& replaced : higher["replace"]) {
            const std::string key = core::lowerCase(replaced.name);
            if (key != "config") {
                options.erase(key);
                continue;
            }
            options = first;
            options["config"].resize(next + 1);
            folders.resize(1);
        }
        layOver(options, higher);
        folders.push_back(folder);
    }
    return options;
}

}  // namespace

Config readConfig(const fs::path& path) {
    Config config;
    Options options = readChain(path, config.folders);
    for (const char* key : {"data", "fallback-archive", "content", "groundcover"}) checkCount(options, key, maxListed);

    config.data = options["data"];
    std::error_code absent;
    std::vector<Named>& local = options["data-local"];
    // OpenMW reads the player's file after its own, which names this folder.
    if (local.empty() && fs::equivalent(path, userConfigFolder() / "openmw.cfg", absent)) {
        local.push_back({(userDataFolder() / "data").string(), {path.string()}});
    }
    if (!local.empty() && fs::exists(local.back().name, absent)) config.data.push_back(local.back());
    config.archives = fileNames(options["fallback-archive"]);
    config.content = fileNames(options["content"]);
    config.groundcover = fileNames(options["groundcover"]);
    if (!options["encoding"].empty()) config.encoding = encodingNamed(options["encoding"].back());

    std::erase_if(config.content,
                  [](const Named& file) { return core::lowerCase(file.name).ends_with(".omwscripts"); });
    if (config.content.empty()) {
        throw core::InputError({path.string()}, "names no content file; add a line such as content=Morrowind.esm");
    }
    return config;
}

}  // namespace farshore::sources::tes3
