#include "components/sources/worldfile/section.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "components/core/random.hpp"
#include "components/core/text.hpp"
#include "components/settings/values.hpp"
#include "components/sources/worldfile/resource.hpp"

namespace farshore::sources::worldfile {
namespace {

constexpr std::size_t maxSections = 4096;

/// Keys match with `_` or `-` for a space, and in British spelling.
std::string plainKey(std::string key) {
    const auto joinsWords = [](char c) { return c == '_' || c == '-'; };
    std::ranges::replace_if(key, joinsWords, ' ');
    if (key == "colour") return "color";
    return key == "meters per pixel" ? "metres per pixel" : key;
}

}  // namespace

Section::Section(const settings::IniSection& heading) : heading_(heading) {
    const std::string_view text = heading.name;
    kind_ = core::lowerCase(text.substr(0, text.find(' ')));
    name_ = unquoted(text.substr(kind_.size()));
}

const settings::IniEntry* Section::find(std::string_view key) {
    if (!std::ranges::contains(knownKeys_, key)) knownKeys_.push_back(key);
    const auto last = std::find_if(entries_.rbegin(), entries_.rend(),
                                   [key](const settings::IniEntry& entry) { return plainKey(entry.key) == key; });
    return last == entries_.rend() ? nullptr : &*last;
}

const settings::IniEntry& Section::require(std::string_view key) {
    if (const settings::IniEntry* entry = find(key)) return *entry;
    for (const settings::IniEntry& entry : entries_) {
        const std::string hint = core::didYouMean(entry.key, {&key, 1});
        if (hint.empty()) continue;
        throw core::InputError(entry.place,
                               fmt::format("[{}] has no key {}{}", heading_.name, core::inQuotes(entry.key), hint));
    }
    throw error("needs the key " + core::inQuotes(key));
}

std::optional<double> Section::number(std::string_view key, Limits limits) {
    const settings::IniEntry* entry = find(key);
    if (entry == nullptr) return std::nullopt;
    const double value = settings::toNumber(*entry);
    if (value >= limits.least && value <= limits.most) return value;
    throw settings::badValue(*entry, fmt::format("from {} to {}", limits.least, limits.most));
}

std::uint64_t Section::seed(std::uint64_t variant) const {
    std::uint64_t bits = core::hash(variant);
    for (const unsigned char letter : kind_ + core::lowerCase(name_)) bits = core::hash(bits + letter);
    return bits;
}

core::InputError Section::error(std::string_view cause) const {
    return {heading_.place, fmt::format("[{}] {}", heading_.name, cause)};
}

void Section::warnOfUnused(const core::Log& log) const {
    std::map<std::string, int> lines;
    for (const settings::IniEntry& entry : entries_) {
        const std::string key = plainKey(entry.key);
        const std::string where = fmt::format("{}: [{}]", entry.place.text(), heading_.name);
        if (!std::ranges::contains(knownKeys_, key)) {
            log.warn(fmt::format("{} has no key {}{}", where, core::inQuotes(entry.key), suggestion(key, knownKeys_)));
        } else if (lines.contains(key)) {
            log.warn(fmt::format("{} {} replaces the one on line {}", where, key, lines[key]));
        }
        lines[key] = entry.place.line;
    }
}

std::vector<Section> splitSections(const settings::IniFile& file) {
    std::vector<Section> sections;
    std::map<std::string, std::size_t> indices;
    for (const settings::IniSection& heading : file.sections) {
        if (indices.try_emplace(core::lowerCase(heading.name), sections.size()).second) sections.emplace_back(heading);
        if (sections.size() > maxSections) {
            throw core::InputError(heading.place, fmt::format("the limit is {} sections", maxSections));
        }
    }
    for (const settings::IniEntry& entry : file.entries)
        sections[indices.at(core::lowerCase(entry.section))].add(entry);
    return sections;
}

std::vector<std::string_view> splitList(std::string_view text) {
    std::vector<std::string_view> items;
    while (!(text = core::trim(text)).empty()) {
        const std::size_t close = text[0] == '"' || text[0] == '\'' ? text.find(text[0], 1) : 0;
        const std::size_t end = std::min(text.find_first_of(",;", close), text.size());
        if (end > 0) items.push_back(unquoted(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return items;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> choices) {
    std::string text = core::didYouMean(word, choices);
    if (!text.empty()) return text;
    for (const std::string_view choice : choices) text.append(text.empty() ? "; choose from " : ", ").append(choice);
    return text;
}

}  // namespace farshore::sources::worldfile
