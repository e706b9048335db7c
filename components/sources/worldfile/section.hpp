#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "components/core/log.hpp"
#include "components/settings/ini.hpp"

namespace farshore::sources::worldfile {

/// One `[Kind name]` of a world file, with every entry under that heading. It learns which keys exist from being asked
/// for them, so each key is spelled once in the code.
class Section {
public:
    struct Limits {
        double least;
        double most;
    };

    explicit Section(const settings::IniSection& heading);
    void add(const settings::IniEntry& entry) { entries_.push_back(entry); }

    [[nodiscard]] const settings::IniSection& heading() const { return heading_; }
    [[nodiscard]] const std::vector<settings::IniEntry>& entries() const { return entries_; }
    /// In lower case.
    [[nodiscard]] const std::string& kind() const { return kind_; }
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The last entry with the key, or null. `key` must outlive the section.
    [[nodiscard]] const settings::IniEntry* find(std::string_view key);
    /// These throw InputError.
    [[nodiscard]] const settings::IniEntry& require(std::string_view key);
    [[nodiscard]] std::optional<double> number(std::string_view key, Limits limits);
    /// Random bits that differ from one heading to the next, and stay when other sections come and go.
    [[nodiscard]] std::uint64_t seed(std::uint64_t variant) const;

    /// An error to throw: "file:line: [Kind name] " and the cause.
    [[nodiscard]] core::InputError error(std::string_view cause) const;
    /// Warns of each entry that `find` has not returned.
    void warnOfUnused(const core::Log& log) const;

private:
    settings::IniSection heading_;
    std::string kind_;
    std::string name_;
    std::vector<settings::IniEntry> entries_;
    std::vector<std::string_view> knownKeys_;
};

/// In order of first appearance. Headings that differ only in letter case are one section.
[[nodiscard]] std::vector<Section> splitSections(const settings::IniFile& file);

/// The items of "a, b" or of `"a, really"; b`.
[[nodiscard]] std::vector<std::string_view> splitList(std::string_view text);

/// The end of a message about an unknown word: the nearest choice, or else all of them.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> choices);

}  // namespace farshore::sources::worldfile
