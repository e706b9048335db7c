#include "components/settings/layers.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "components/core/paths.hpp"
#include "components/core/text.hpp"
#include "components/settings/presets.hpp"
#include "components/settings/schema.hpp"
#include "components/settings/waterkeys.hpp"

namespace farshore::settings {
namespace {

/// Many of a game's own sections have an `enabled`, a `color` or a `style`.
bool hasCommonName(const Setting& setting) {
    return setting.key == "enabled" || (setting.section == "Water" && !setting.key.contains(' '));
}

/// The setting that an entry which is none of ours was probably meant for.
const Setting* nearMiss(const IniEntry& entry) {
    std::vector<std::string_view> keys;
    std::vector<std::string_view> sections;
    for (const Setting& setting : schema()) {
        if (setting.key == entry.key && !hasCommonName(setting)) return &setting;
        if (sections.empty() || sections.back() != setting.section) sections.push_back(setting.section);
    }
    const auto section = core::nearestWord(entry.section, sections);
    if (!section) return nullptr;
    for (const Setting& setting : schema()) {
        if (setting.section == *section) keys.push_back(setting.key);
    }
    const auto key = core::nearestWord(entry.key, keys);
    return key ? findSetting(*section, *key) : nullptr;
}

std::string& originOf(Resolved& resolved, const Setting& setting) {
    return resolved.origins[&setting - schema().data()].origin;
}

void applyWaterKey(const IniEntry& entry, WaterKeys& keys, Resolved& resolved) {
    if (const auto stray = strayWaterKey(entry)) resolved.warnings.push_back(entry.place.text() + ": " + *stray);
    try {
        for (const Setting* set : keys.assign(resolved.settings, entry)) originOf(resolved, *set) = entry.place.text();
    } catch (const core::InputError& error) {
        resolved.errors.emplace_back(error.what());
    }
}

void listWaterInis(const IniFile& file, Resolved& resolved) {
    Water& water = resolved.settings.water;
    for (const auto& [name, place] : file.sections) {
        if (name != outsideBlocks || place.line != 0) continue;
        std::erase_if(water.iniFiles, [&](const File& listed) { return listed.path == place.file; });
        water.iniFiles.push_back({place.file});
        const auto isInIt = [&](const auto& part) { return part.place.file == place.file && part.place.line > 0; };
        if (std::ranges::none_of(file.sections, isInIt) && std::ranges::none_of(file.entries, isInIt)) {
            resolved.warnings.push_back(place.file +
                                        ": has no WaterTransparency or WaterSet block, so it sets nothing");
        }
    }
}

void apply(const IniFile& file, WaterKeys& waterKeys, Resolved& resolved) {
    listWaterInis(file, resolved);
    std::map<const Setting*, const IniEntry*> earlier;
    for (const IniEntry& entry : file.entries) {
        if (isFromWaterIni(entry)) {
            applyWaterKey(entry, waterKeys, resolved);
            continue;
        }
        const auto warn = [&](const std::string& text) {
            resolved.warnings.push_back(entry.place.text() + ": " + text);
        };
        const Setting* setting = findSetting(entry.section, entry.key);
        if (!setting) {
            if (nearMiss(entry)) warn(notASetting(entry));
            continue;
        }
        try {
            setting->assign(resolved.settings, entry);
        } catch (const core::InputError& error) {
            resolved.errors.emplace_back(error.what());
            continue;
        }
        originOf(resolved, *setting) = entry.place.text();
        const IniEntry* before = std::exchange(earlier[setting], &entry);
        if (before && before->value != entry.value) {
            warn(fmt::format("[{}] {} is also set on line {}; the later value counts", setting->section, setting->key,
                             before->place.line));
        }
    }
}

void reset(Resolved& resolved, const Setting& setting) {
    setting.assign(resolved.settings, {.value = setting.text({})});
    originOf(resolved, setting) = "default";
}

/// Two numbers of one section that make sense only in order. Where they are not, both go back to their defaults.
void requireOrder(Resolved& resolved, std::string_view section, std::string_view lowKey, std::string_view highKey) {
    const Setting& low = *findSetting(section, lowKey);
    const Setting& high = *findSetting(section, highKey);
    if (low.value(resolved.settings) < high.value(resolved.settings)) return;
    const std::string& lowOrigin = originOf(resolved, low);
    const std::string& highOrigin = originOf(resolved, high);
    resolved.errors.push_back(fmt::format(
        "{}: [{}] {} must be below {}, got {} ({}) and {} ({})", lowOrigin == "default" ? highOrigin : lowOrigin,
        section, lowKey, highKey, low.text(resolved.settings), lowOrigin, high.text(resolved.settings), highOrigin));
    reset(resolved, low);
    reset(resolved, high);
}

Resolved resolveOver(const std::vector<IniFile>& presets, const Layers& layers) {
    Resolved resolved;
    for (const Setting& setting : schema()) resolved.origins.push_back({setting.name(), "default"});
    WaterKeys waterKeys;
    for (const auto* files : {&presets, &layers.world, &layers.user}) {
        for (const IniFile& file : *files) apply(file, waterKeys, resolved);
    }
    return resolved;
}

void warnOfMissingFiles(Resolved& resolved) {
    for (const Setting& setting : schema()) {
        const Member member = setting.member(resolved.settings);
        File* const* file = std::get_if<File*>(&member);
        std::error_code error;
        if (file == nullptr || (*file)->path.empty() || std::filesystem::is_regular_file((*file)->path, error))
            continue;
        resolved.warnings.push_back(fmt::format("{}: [{}] {}: {} is not a file, so the default is drawn",
                                                originOf(resolved, setting), setting.section, setting.key,
                                                (*file)->path));
    }
}

}  // namespace

Resolved resolve(const Layers& layers) {
    // The layers above the tier and the look say which those are.
    Resolved chosen = resolveOver({}, layers);
    std::vector<IniFile> presets{readTier(chosen.settings.look.quality)};
    std::optional<std::string> lookError;
    try {
        std::ranges::move(readLook(chosen.settings.look.look), std::back_inserter(presets));
    } catch (const core::InputError& error) {
        lookError = fmt::format("{}: [Look] look must be exact, modern, or a look file: {}",
                                originOf(chosen, *findSetting("Look", "look")), error.what());
    }
    // The look may choose the water's style, which lies under it.
    const WaterStyle style = resolveOver(presets, layers).settings.water.style;
    presets.insert(presets.begin() + 1, readWaterStyle(style));
    Resolved resolved = resolveOver(presets, layers);
    if (lookError) {
        resolved.errors.push_back(*lookError);
        reset(resolved, *findSetting("Look", "look"));
    }
    resolved.worldLayers = layers.world;
    warnOfMissingFiles(resolved);
    requireOrder(resolved, "Camera", "near clip", "viewing distance");
    if (resolved.settings.fog.useDistantFog) {
        requireOrder(resolved, "Fog", "distant land fog start", "distant land fog end");
    }
    return resolved;
}

bool isSettingsSection(std::string_view name) {
    return std::ranges::any_of(schema(),
                               [name](const Setting& row) { return core::equalsIgnoringCase(row.section, name); });
}

std::string notASetting(const IniEntry& entry) {
    const std::string fault = fmt::format("[{}] {} is not a setting", entry.section, entry.key);
    const Setting* meant = nearMiss(entry);
    return meant ? fmt::format("{}; did you mean [{}] {}?", fault, meant->section, meant->key) : fault;
}

std::optional<IniFile> parseAssignment(std::string_view text, const core::Place& place) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const auto entry = parseEntry(text.substr(0, slash), text.substr(slash + 1), place);
    if (!entry) return std::nullopt;
    if (!findSetting(entry->section, entry->key)) throw core::InputError(place, notASetting(*entry));
    return IniFile{{{entry->section, place}}, {*entry}};
}

std::filesystem::path userFilePath() {
    return core::configHome() / "farshore" / "settings.cfg";
}

std::vector<IniFile> readUserFile() {
    const std::filesystem::path path = userFilePath();
    std::error_code absent;
    if (!std::filesystem::exists(path, absent)) return {};
    return {readIni(path)};
}

}  // namespace farshore::settings
