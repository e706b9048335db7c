#include "components/settings/waterini.hpp"

#include <optional>

#include <fmt/core.h>

#include "components/core/files.hpp"
#include "components/core/text.hpp"
#include "components/settings/limits.hpp"
#include "components/settings/waterkeys.hpp"

namespace farshore::settings {
namespace {

struct Statement {
    std::string_view key;
    std::string_view value;
};

Statement split(std::string_view line) {
    line = core::trim(line.substr(0, line.find(';')));
    const std::string_view key = line.substr(0, line.find_first_of(" \t="));
    std::string_view value = core::trim(line.substr(key.size()));
    if (value.starts_with('=')) value = core::trim(value.substr(1));
    return {core::trim(key), value};
}

std::optional<std::string> blockOpenedBy(const Statement& statement, const core::Place& place) {
    if (core::equalsIgnoringCase(statement.key, transparencyBlock) && statement.value.empty()) {
        return std::string(transparencyBlock);
    }
    if (!core::equalsIgnoringCase(statement.key, "WaterSet")) return std::nullopt;
    for (const std::string_view block : waterSetBlocks) {
        if (core::equalsIgnoringCase(block, fmt::format("WaterSet {}", statement.value))) return std::string(block);
    }
    throw core::InputError(
        place, "WaterSet must be MORNING, AFTERNOON, EVENING or NIGHT, got " + core::inQuotes(statement.value));
}

core::InputError hasNoEnd(const IniSection& block) {
    return {block.place, block.name + " has no End; add one after its last key"};
}

}  // namespace

// Only the game knows which lines of other blocks open nested ones, so all that is outside a water block is passed
// over.
IniFile parseWaterIni(std::string_view text, const std::string& fileName) {
    IniFile file{.sections = {{std::string(outsideBlocks), {fileName}}}};
    std::optional<IniSection> open;
    for (const core::Line& line : core::splitLines(text, fileName)) {
        const Statement statement = split(line.text);
        const core::Place place{fileName, line.number};
        if (statement.key.empty() && statement.value.empty()) continue;
        if (auto block = blockOpenedBy(statement, place)) {
            if (open) throw hasNoEnd(*open);
            open = file.sections.emplace_back(std::move(*block), place);
        } else if (core::equalsIgnoringCase(statement.key, "End")) {
            open.reset();
        } else if (open || isTransparencyKey(statement.key)) {
            file.entries.push_back({open ? open->name : std::string(outsideBlocks), std::string(statement.key),
                                    std::string(statement.value), place});
        }
    }
    if (open) throw hasNoEnd(*open);
    return file;
}

IniFile readWaterIni(const std::filesystem::path& path) {
    return parseWaterIni(core::readFile(path, maxFileBytes), path.string());
}

void addWaterIni(IniFile& layer, const std::filesystem::path& path) {
    const IniFile file = readWaterIni(path);
    layer.sections.append_range(file.sections);
    layer.entries.append_range(file.entries);
}

}  // namespace farshore::settings
