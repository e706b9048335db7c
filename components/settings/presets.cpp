#include "components/settings/presets.hpp"

#include <fmt/core.h>

#include "components/core/files.hpp"
#include "components/core/text.hpp"
#include "components/settings/layers.hpp"
#include "components/settings/schema.hpp"
#include "components/settings/values.hpp"

namespace farshore::settings {
namespace {

IniFile readBuiltIn(std::string_view folder, std::string_view stem) {
    const std::string name = fmt::format("{}/{}.cfg", folder, stem);
    return parseIni(core::embeddedFile(name).value(), name);
}

bool belongsInLook(const Setting& setting) {
    return setting.section == "Shadows" || setting.section == "Fog" || setting.section == "Water" ||
           (setting.section == "Look" && setting.key != "quality");
}

}  // namespace

IniFile readTier(Quality quality) {
    return readBuiltIn("quality", choices(quality)[static_cast<std::size_t>(quality)]);
}

IniFile readWaterStyle(WaterStyle style) {
    return readBuiltIn("water", choices(style)[static_cast<std::size_t>(style)]);
}

std::vector<IniFile> readLook(const LookName& look) {
    if (isBuiltInLook(look.path)) return {readBuiltIn("looks", look.path)};

    IniFile file = readIni(look.path);
    std::string base = "modern";
    for (const IniEntry& entry : file.entries) {
        const Setting* setting = findSetting(entry.section, entry.key);
        if (setting == nullptr) throw core::InputError(entry.place, notASetting(entry));
        if (!belongsInLook(*setting)) {
            throw core::InputError(entry.place, fmt::format("[{}] {} is no part of a look; put it in the world file",
                                                            setting->section, setting->key));
        }
        if (setting->key != "look") continue;
        base = core::lowerCase(entry.value);
        if (!isBuiltInLook(base)) throw badValue(entry, "exact or modern in a look file");
    }
    return {readBuiltIn("looks", base), std::move(file)};
}

}  // namespace farshore::settings
