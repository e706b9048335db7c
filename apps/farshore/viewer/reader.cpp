#include "apps/farshore/viewer/reader.hpp"

#include <algorithm>

#include "apps/farshore/inputs.hpp"
#include "components/core/paths.hpp"
#include "components/sources/open.hpp"

namespace farshore::app {
namespace {

/// The look files that some layers name. The resolved settings would not name one that has an error.
std::vector<std::string> looksIn(const std::vector<settings::IniFile>& layers) {
    const settings::Setting& look = *settings::findSetting("Look", "look");
    std::vector<std::string> paths;
    for (const settings::IniFile& layer : layers) {
        for (const settings::IniEntry& entry : layer.entries) {
            if (entry.value.empty() || settings::findSetting(entry.section, entry.key) != &look) continue;
            settings::Settings chosen;
            look.assign(chosen, entry);
            if (!settings::isBuiltInLook(chosen.look.look.path)) paths.push_back(chosen.look.look.path);
        }
    }
    return paths;
}

}  // namespace

Reader::Reader(Arguments arguments, core::Log log)
    : arguments_(std::move(arguments)),
      log_(std::move(log)),
      edits_(arguments_.text("settings").value_or(settings::userFilePath().string())),
      userFiles_{edits_.file().string()} {
    userFiles_.insert_range(arguments_.all("settings"));
    userFiles_.insert_range(arguments_.all("water-ini"));
}

void Reader::open(const std::filesystem::path& path) {
    const auto start = std::filesystem::file_time_type::clock::now();
    sources::OpenedWorld world = sources::openWorld(path, edits_.over(user_), log_);
    requireValid(world.settings, log_);
    reading_ = {path, std::move(world)};
    lookedAt_ = start;
    stale_ = Stale::Nothing;
    worldFiles_.clear();
    if (core::hasExtension(path, {".cfg"})) worldFiles_.insert((path.parent_path() / "settings.cfg").string());
    noteFilesOf(reading_.world.settings.worldLayers, user_);
}

sources::OpenedWorld Reader::openFirst() {
    for (const std::string& file : arguments_.all("settings")) {
        if (std::error_code unknown; std::filesystem::exists(file, unknown)) continue;
        log_.warn(file + " does not exist yet; it will be read once it is saved");
    }
    user_ = requireValid(readUserLayers(arguments_, IfAbsent::Empty));
    open(arguments_.operand().value());
    return reading_.world;
}

void Reader::noteSave(const std::string& file) {
    if (file == reading_.path) stale_ = Stale::Source;
    if (worldFiles_.contains(file)) stale_ = std::max(stale_, Stale::Settings);
}

void Reader::noteMissedSaves() {
    const auto now = std::filesystem::file_time_type::clock::now();
    for (const std::string& file : files()) {
        std::error_code absent;
        const auto saved = std::filesystem::last_write_time(file, absent);
        if (saved > lookedAt_ && saved <= now) noteSave(file);
    }
    lookedAt_ = now;
}

const Reading& Reader::read() {
    UserLayers fresh = readUserLayers(arguments_, IfAbsent::Empty);
    reading_.errors = std::move(fresh.errors);
    if (reading_.errors.empty() && attempt(fresh.files, Stale::Nothing)) {
        user_ = std::move(fresh.files);
    } else {
        attempt(user_, Stale::Nothing);  // Edits still count.
    }
    if (stale_ != Stale::Nothing && attempt(user_, stale_)) stale_ = Stale::Nothing;
    return reading_;
}

std::vector<std::string> Reader::files() const {
    std::set<std::string> all = userFiles_;
    all.insert_range(worldFiles_);
    if (core::hasExtension(reading_.path, {".farshore", ".cfg"})) all.insert(reading_.path.string());
    return {all.begin(), all.end()};
}

/// Takes the result if it has no error, and otherwise its errors.
bool Reader::attempt(const Layers& user, Stale stale) {
    std::vector<std::string> errors;
    try {
        const Layers edited = edits_.over(user);
        sources::OpenedWorld world = withLayers(edited, stale);
        noteFilesOf(world.settings.worldLayers, edited);
        for (const std::string& warning : world.settings.warnings) log_.warn(warning);
        errors = world.settings.errors;
        if (errors.empty()) reading_.world = std::move(world);
    } catch (const std::exception& error) {
        errors = {error.what()};
    }
    for (const std::string& error : errors) {
        if (!std::ranges::contains(reading_.errors, error)) reading_.errors.push_back(error);
    }
    return errors.empty();
}

sources::OpenedWorld Reader::withLayers(const Layers& user, Stale stale) const {
    sources::OpenedWorld world = reading_.world;
    const auto needsNewSource = [&] {
        return world.settings.errors.empty() &&
               settings::differIn(settings::Rebuilds::Source, reading_.world.settings.settings,
                                  world.settings.settings);
    };
    if (stale == Stale::Nothing) {
        world.settings = settings::resolve({world.settings.worldLayers, user});
        if (!needsNewSource()) return world;
    }
    sources::OpenedWorld opened = sources::openWorld(reading_.path, user, log_);
    world.settings = opened.settings;
    return stale == Stale::Source || needsNewSource() ? opened : world;
}

void Reader::noteFilesOf(const Layers& world, const Layers& user) {
    for (const Layers* layers : {&world, &user}) userFiles_.insert_range(looksIn(*layers));
    for (const settings::IniFile& layer : world) {
        for (const settings::IniSection& section : layer.sections) {
            if (section.place.file != reading_.path) worldFiles_.insert(section.place.file);
        }
    }
}

}  // namespace farshore::app
