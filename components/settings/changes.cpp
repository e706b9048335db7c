#include "components/settings/changes.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "components/core/text.hpp"
#include "components/settings/values.hpp"

namespace farshore::settings {
namespace {

std::optional<Value> meaningOf(const IniEntry& entry, const Setting& setting) {
    try {
        Settings settings;
        setting.assign(settings, entry);
        return setting.value(settings);
    } catch (const core::InputError&) {
        return std::nullopt;
    }
}

/// The value as it must be written to be read back: bare if that will do, or else in quotes.
std::string spelling(const IniEntry& entry, std::string_view comment = {}) {
    for (const std::string& text : {entry.value, '"' + entry.value + '"'}) {
        const auto read = parseEntry(entry.section, fmt::format("{} = {}{}", entry.key, text, comment), entry.place);
        if (read->value == entry.value && text.find_first_of("\r\n") == std::string::npos) return text;
    }
    throw badValue(entry, "one line, without both a quotation mark and a #");
}

/// A file's bytes with their lines and entries. Each edit gives the bytes of another.
class Document {
public:
    Document(std::string_view bytes, const std::string& fileName)
        : bytes_(bytes), lines_(core::splitLines(bytes, fileName)), file_(parseIni(bytes, fileName)) {}

    [[nodiscard]] std::string without(const Setting& setting) const {
        std::string result(bytes_);
        for (const IniEntry& entry : file_.entries | std::views::reverse) {
            if (!sets(entry, setting) || entry.key != setting.key) continue;
            const std::size_t start = startOf(lineAt(entry.place));
            std::string_view rest = bytes_.substr(start);
            static_cast<void>(core::takeLine(rest));
            const std::string_view comment = core::trim(valueAndComment(entry).second);
            result.erase(start, (comment.empty() ? bytes_.size() - rest.size() : startOf(comment)) - start);
        }
        return result;
    }

    [[nodiscard]] std::string with(const Setting& setting, const IniEntry& wanted) const {
        const auto last = std::ranges::find_last_if(file_.entries, [&](const auto& at) { return sets(at, setting); });
        if (!last.empty() && meaningOf(last.front(), setting) == meaningOf(wanted, setting)) return std::string(bytes_);
        // Another spelling of the key is the game's own, and takes other values.
        if (!last.empty() && last.front().key == setting.key) return withValue(last.front(), wanted);

        const std::string line = fmt::format("{} = {}", wanted.key, spelling(wanted));
        if (const auto end = endOfSection(setting.section)) return withLineAfter(lineAt(*end), line);
        const std::string section = fmt::format("[{}]{}{}", setting.section, lineEnd(), line);
        if (lines_.empty()) return fmt::format("{}{}{}", bytes_, section, lineEnd());
        const std::string_view gap = core::trim(lines_.back().text).empty() ? "" : lineEnd();
        return withLineAfter(lines_.back().text, fmt::format("{}{}", gap, section));
    }

private:
    static bool sets(const IniEntry& entry, const Setting& setting) {
        return findSetting(entry.section, entry.key) == &setting;
    }

    [[nodiscard]] std::size_t startOf(std::string_view part) const { return part.data() - bytes_.data(); }
    [[nodiscard]] std::string_view lineAt(const core::Place& place) const { return lines_[place.line - 1].text; }

    [[nodiscard]] std::string_view lineEnd() const {
        const std::size_t first = bytes_.find_first_of("\r\n");
        if (first == std::string_view::npos) return "\n";
        return bytes_.substr(first, bytes_.substr(first).starts_with("\r\n") ? 2 : 1);
    }

    /// Its last entry, or its heading.
    [[nodiscard]] std::optional<core::Place> endOfSection(std::string_view name) const {
        const auto isIt = [name](const std::string& section) { return core::equalsIgnoringCase(section, name); };
        const auto entry = std::ranges::find_last_if(file_.entries, isIt, &IniEntry::section);
        if (!entry.empty()) return entry.front().place;
        const auto heading = std::ranges::find_if(file_.sections, isIt, &IniSection::name);
        return heading == file_.sections.end() ? std::nullopt : std::optional(heading->place);
    }

    [[nodiscard]] std::string withLineAfter(std::string_view line, std::string_view added) const {
        return std::string(bytes_).insert(startOf(line) + line.size(), fmt::format("{}{}", lineEnd(), added));
    }

    /// Both as written.
    [[nodiscard]] std::pair<std::string_view, std::string_view> valueAndComment(const IniEntry& entry) const {
        const std::string_view line = lineAt(entry.place);
        const std::string_view rest = core::trim(line.substr(line.find('=') + 1));
        const std::string quoted = '"' + entry.value + '"';
        const std::size_t length = rest.starts_with(quoted) ? quoted.size() : entry.value.size();
        return {rest.substr(0, length), rest.substr(length)};
    }

    [[nodiscard]] std::string withValue(const IniEntry& old, const IniEntry& wanted) const {
        const auto [value, comment] = valueAndComment(old);
        return std::string(bytes_).replace(startOf(value), value.size(), spelling(wanted, comment));
    }

    std::string_view bytes_;
    std::vector<core::Line> lines_;
    IniFile file_;
};

}  // namespace

std::string withChanges(std::string bytes, std::span<const Change> changes, const std::string& fileName) {
    for (const auto& [setting, value] : changes) {
        const Document document(bytes, fileName);
        if (!value) {
            bytes = document.without(*setting);
            continue;
        }
        const IniEntry wanted{std::string(setting->section), std::string(setting->key), *value, {fileName}};
        Settings checked;
        setting->assign(checked, wanted);
        bytes = document.with(*setting, wanted);
    }
    return bytes;
}

}  // namespace farshore::settings
