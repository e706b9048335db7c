#include "apps/farshore/viewer/edits.hpp"

#include <algorithm>
#include <utility>

#include "components/core/text.hpp"
#include "components/settings/save.hpp"

namespace farshore::app {
namespace {

using settings::Change;
using settings::Setting;

constexpr std::string_view commandLine = "--set";

settings::IniEntry entryOf(const Setting& setting, const std::string& value) {
    return {std::string(setting.section), std::string(setting.key), value, {std::string(Edits::unsavedOrigin)}};
}

bool namesFile(const settings::Member& member) {
    if (const auto* look = std::get_if<settings::LookName*>(&member)) return !settings::isBuiltInLook((*look)->path);
    const auto* file = std::get_if<settings::File*>(&member);
    return file != nullptr && !(*file)->path.empty();
}

}  // namespace

const Change* Edits::find(const Setting& setting) const {
    const auto found = std::ranges::find(unsaved_, &setting, &Change::setting);
    return found == unsaved_.end() ? nullptr : &*found;
}

bool Edits::canReset(std::string_view origin) const {
    return origin == commandLine || origin.starts_with(file_.string() + ':');
}

void Edits::set(const Setting& setting, std::string value) {
    value = core::trim(value);
    settings::Settings read;
    setting.assign(read, entryOf(setting, value));
    // In the file, a relative path would start at the file's folder.
    value = namesFile(setting.member(read)) ? std::filesystem::absolute(value).string() : setting.text(read);
    undo(setting);
    unsaved_.push_back({&setting, std::move(value)});
}

void Edits::reset(const Setting& setting) {
    undo(setting);
    unsaved_.push_back({&setting, std::nullopt});
}

void Edits::undo(const Setting& setting) {
    std::erase_if(unsaved_, [&](const Change& change) { return change.setting == &setting; });
}

void Edits::save() {
    settings::saveChanges(file_, unsaved_);
    for (const Change& change : std::exchange(unsaved_, {})) saved_.push_back(change.setting);
}

std::vector<settings::IniFile> Edits::over(std::vector<settings::IniFile> layers) const {
    const auto isLifted = [this](const settings::IniEntry& entry) {
        const Setting* setting = settings::findSetting(entry.section, entry.key);
        if (setting == nullptr) return false;
        if (entry.place.file == commandLine) return find(*setting) || std::ranges::contains(saved_, setting);
        return entry.place.file == file_ && entry.key == setting->key && find(*setting);
    };
    for (settings::IniFile& layer : layers) std::erase_if(layer.entries, isLifted);
    settings::IniFile& top = layers.emplace_back();
    for (const auto& [setting, value] : unsaved_) {
        if (value) top.entries.push_back(entryOf(*setting, *value));
    }
    return layers;
}

}  // namespace farshore::app
