#include "components/settings/ini.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "components/core/files.hpp"
#include "components/core/text.hpp"
#include "components/settings/limits.hpp"

namespace farshore::settings {
namespace {

constexpr std::size_t maxNameBytes = 200;

std::string nameOf(std::string_view text, const core::Place& place) {
    std::string name(core::trim(text));
    std::ranges::replace(name, '\t', ' ');
    name.erase(std::unique(name.begin(), name.end(), [](char a, char b) { return a == ' ' && b == ' '; }), name.end());
    if (name.empty()) throw core::InputError(place, "a name is missing");
    if (name.size() > maxNameBytes) {
        throw core::InputError(place, fmt::format("a name has {} bytes; the limit is {}", name.size(), maxNameBytes));
    }
    return name;
}

bool isEmptyOrComment(std::string_view text) {
    text = core::trim(text);
    return text.empty() || text.front() == '#' || text.front() == ';';
}

/// A leading # is part of the value, for colours. So is any # between double quotes, for paths.
std::string_view withoutComment(std::string_view value) {
    value = core::trim(value);
    if (value.starts_with('"')) {
        const std::size_t close = value.find('"', 1);
        if (close != std::string_view::npos && isEmptyOrComment(value.substr(close + 1))) {
            return value.substr(1, close - 1);
        }
    }
    return core::trim(value.substr(0, value.find('#', 1)));
}

IniSection parseSection(std::string_view line, const core::Place& place) {
    const std::size_t close = line.find(']');
    if (close == std::string_view::npos) throw core::InputError(place, "the section's name has no closing ]");
    if (!isEmptyOrComment(line.substr(close + 1))) {
        throw core::InputError(place, "only a comment may follow a section's name; put each key on its own line");
    }
    return {nameOf(line.substr(1, close - 1), place), place};
}

}  // namespace

std::optional<IniEntry> parseEntry(std::string_view section, std::string_view line, const core::Place& place) {
    const std::size_t equals = line.find_first_of("=#");
    if (equals == std::string_view::npos || line[equals] != '=') return std::nullopt;
    return IniEntry{nameOf(section, place), core::lowerCase(nameOf(line.substr(0, equals), place)),
                    std::string(withoutComment(line.substr(equals + 1))), place};
}

IniFile parseIni(std::string_view text, const std::string& fileName) {
    IniFile file;
    for (const core::Line& raw : core::splitLines(text, fileName)) {
        const std::string_view line = core::trim(raw.text);
        if (isEmptyOrComment(line)) continue;
        const core::Place place{fileName, raw.number};
        if (line.starts_with('[')) {
            file.sections.push_back(parseSection(line, place));
        } else if (file.sections.empty()) {
            throw core::InputError(
                place, core::inQuotes(line) + " comes before any [Section]; put one above it, or # before a comment");
        } else if (auto entry = parseEntry(file.sections.back().name, line, place)) {
            file.entries.push_back(std::move(*entry));
        } else {
            throw core::InputError(place, "expected key = value, [Section] or # comment, got " + core::inQuotes(line));
        }
    }
    return file;
}

IniFile readIni(const std::filesystem::path& path) {
    return parseIni(core::readFile(path, maxFileBytes), path.string());
}

}  // namespace farshore::settings
