#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "components/settings/changes.hpp"

namespace farshore::app {

/// The settings that the player has changed in the viewer, and the file that they are bound for.
class Edits {
public:
    /// The origin of a value that is not in a file yet.
    static constexpr std::string_view unsavedOrigin = "unsaved";

    explicit Edits(std::filesystem::path file) : file_(std::move(file)) {}

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::vector<settings::Change>& unsaved() const { return unsaved_; }
    [[nodiscard]] const settings::Change* find(const settings::Setting& setting) const;
    /// Whether `reset` would lift a value with this origin.
    [[nodiscard]] bool canReset(std::string_view origin) const;

    /// A path starts at the working folder. Throws InputError for a value that the setting does not take.
    void set(const settings::Setting& setting, std::string value);
    /// Leaves the setting to the layers under the file.
    void reset(const settings::Setting& setting);
    void undo(const settings::Setting& setting);
    void undoAll() { unsaved_.clear(); }
    /// Throws InputError, and then they are still unsaved.
    void save();

    /// The user's layers with these on top. An edit takes the place of the file's own lines, and of `--set`, which
    /// stays lifted once it is saved.
    [[nodiscard]] std::vector<settings::IniFile> over(std::vector<settings::IniFile> layers) const;

    friend bool operator==(const Edits&, const Edits&) = default;

private:
    std::filesystem::path file_;
    std::vector<settings::Change> unsaved_;
    std::vector<const settings::Setting*> saved_;
};

}  // namespace farshore::app
