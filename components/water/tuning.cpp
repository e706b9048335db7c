#include "components/water/tuning.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <mutex>
#include <utility>

#include "components/settings/watcher.hpp"
#include "components/settings/waterini.hpp"
#include "components/settings/waterkeys.hpp"
#include "components/water/images.hpp"

namespace farshore::water {
namespace {

using settings::Watcher;
using settings::Water;

constexpr core::Rgba seaBlue{0x12, 0x40, 0x5c};

bool haveSameSky(const Water& a, const Water& b) {
    return std::ranges::all_of(skyFaces, [&](auto face) { return (a.*face).path == (b.*face).path; });
}

std::vector<std::string> iniPaths(const Water& options) {
    std::vector<std::string> paths;
    for (const settings::File& file : options.iniFiles) paths.push_back(file.path);
    return paths;
}

std::shared_ptr<const Tuned> tune(const Water& options, const Texture& texture,
                                  std::shared_ptr<const core::Mipmaps> sky) {
    const bool isColouredByTint = options.tint != core::Rgba() && options.tint != core::Rgba{0, 0, 0};
    const core::Rgba deepColor = options.color.value_or(texture.pixels || isColouredByTint ? texture.mean : seaBlue);
    return std::make_shared<Tuned>(options, deepColor, texture.mean, texture.pixels, std::move(sky));
}

/// Options, and what a later file needs to know of those before it.
struct Reading {
    Water options;
    settings::WaterKeys keys;
    std::vector<std::string> warnings;
};

/// Throws InputError.
Reading withFile(Reading reading, const Watcher::File& file) {
    settings::Settings all{.water = reading.options};
    for (const settings::IniEntry& entry : settings::parseWaterIni(file.text.value_or(""), file.path).entries) {
        if (const auto stray = strayWaterKey(entry)) reading.warnings.push_back(entry.place.text() + ": " + *stray);
        reading.keys.assign(all, entry);
    }
    for (const auto face : skyFaces) all.water.*face = reading.options.*face;
    reading.options = all.water;
    return reading;
}

settings::WaterKeys keysAfter(const Watcher::Files& files) {
    Reading reading;
    for (const Watcher::File& file : files) {
        try {
            reading = withFile(reading, file);
        } catch (const core::InputError&) {
            continue;  // It was reported when the settings were resolved.
        }
    }
    return reading.keys;
}

}  // namespace

struct Tuning::State {
    core::Log log;
    std::mutex latestMutex;  ///< Never held for long, so that a frame does not wait for a file.
    std::shared_ptr<const Tuned> tuned;
    std::mutex changeMutex;  ///< Held from reading `tuned` to replacing it, and for `keys`.
    settings::WaterKeys keys;
    std::unique_ptr<Watcher> watcher;  ///< Last, since its thread uses the rest.

    std::shared_ptr<const Tuned> latest() {
        const std::scoped_lock lock(latestMutex);
        return tuned;
    }

    void publish(std::shared_ptr<const Tuned> next) {
        const std::scoped_lock lock(latestMutex);
        tuned.swap(next);
    }

    /// Returns the watcher that it replaces, which must be stopped with `changeMutex` free.
    std::unique_ptr<Watcher> follow(const Water& options) {
        auto next = std::make_unique<Watcher>(iniPaths(options), log, [this](const auto& file) { reload(file); });
        keys = keysAfter(*next->files());
        return std::exchange(watcher, std::move(next));
    }

    void warnIfMissing(const settings::File& file) const {
        std::error_code absent;
        if (file.path.empty() || std::filesystem::is_regular_file(file.path, absent)) return;
        log.warn(file.path + " is not a file, so the water is drawn without it");
    }

    /// On the watcher's thread.
    void reload(const Watcher::File& file) {
        const std::scoped_lock lock(changeMutex);
        const std::shared_ptr<const Tuned> before = latest();
        if (!file.text || !std::ranges::contains(iniPaths(before->options), file.path)) return;
        try {
            const Reading reading = withFile({before->options, keys}, file);
            for (const std::string& warning : reading.warnings) log.warn(warning);
            if (reading.options.texture.path != before->options.texture.path) warnIfMissing(reading.options.texture);
            keys = reading.keys;
            publish(tune(reading.options, loadTexture(reading.options, log), before->sky));
        } catch (const core::InputError& error) {
            log.warnAgain(std::string(error.what()) + "; the file is skipped until it is saved again");
        }
    }
};

Tuning::Tuning(const Water& options, core::Log log) : state_(std::make_unique<State>(std::move(log))) {
    const std::scoped_lock lock(state_->changeMutex);
    state_->publish(tune(options, loadTexture(options, state_->log), loadSky(options, state_->log)));
    state_->follow(options);
}

Tuning::~Tuning() = default;

std::shared_ptr<const Tuned> Tuning::latest() const {
    return state_->latest();
}

void Tuning::set(const Water& options) {
    std::unique_ptr<Watcher> replaced;
    const std::scoped_lock lock(state_->changeMutex);
    const std::shared_ptr<const Tuned> before = latest();
    if (iniPaths(options) != iniPaths(before->options)) replaced = state_->follow(options);

    Texture texture{before->texture, before->textureMean};
    if (options.texture.path != before->options.texture.path) {
        state_->warnIfMissing(options.texture);
        texture = loadTexture(options, state_->log);
    }
    std::shared_ptr<const core::Mipmaps> sky = before->sky;
    if (!haveSameSky(options, before->options)) {
        for (const auto face : skyFaces) state_->warnIfMissing(options.*face);
        sky = loadSky(options, state_->log);
    }
    state_->publish(tune(options, texture, std::move(sky)));
}

}  // namespace farshore::water
