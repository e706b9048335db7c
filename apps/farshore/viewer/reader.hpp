#pragma once

#include <set>

#include "apps/farshore/arguments.hpp"
#include "apps/farshore/viewer/edits.hpp"
#include "components/core/log.hpp"
#include "components/sources/openedworld.hpp"

namespace farshore::app {

/// The last world and settings that had no error, and what is wrong with the files now.
struct Reading {
    std::filesystem::path path;
    sources::OpenedWorld world;
    std::vector<std::string> errors;
};

/// Reads a viewer's world and settings again and again, and opens the world only when it has to.
class Reader {
public:
    /// Reads nothing yet.
    Reader(Arguments arguments, core::Log log);

    /// Another world, under the same settings. Throws if it cannot be opened, and then changes nothing.
    void open(const std::filesystem::path& path);
    /// The same for the world of the arguments, with which it must start. Throws for an error in any file.
    sources::OpenedWorld openFirst();

    void setEdits(Edits edits) { edits_ = std::move(edits); }
    /// Hears that one of `files` has been saved.
    void noteSave(const std::string& file);
    /// Looks for saves of the world's files since it was opened, which nothing has watched yet.
    void noteMissedSaves();
    /// Has the next `read` open the world, as a save of its file would.
    void reopen() { stale_ = Stale::Source; }
    [[nodiscard]] const Reading& read();

    [[nodiscard]] const Reading& latest() const { return reading_; }
    [[nodiscard]] const Edits& edits() const { return edits_; }
    /// Those whose saves matter, whether or not they exist.
    [[nodiscard]] std::vector<std::string> files() const;

private:
    using Layers = std::vector<settings::IniFile>;
    /// What of the world is older than its files.
    enum class Stale { Nothing, Settings, Source };

    bool attempt(const Layers& user, Stale stale);
    [[nodiscard]] sources::OpenedWorld withLayers(const Layers& user, Stale stale) const;
    void noteFilesOf(const Layers& world, const Layers& user);

    Arguments arguments_;
    core::Log log_;
    Edits edits_;
    Layers user_;  ///< As they last were with no error.
    Reading reading_;
    std::filesystem::file_time_type lookedAt_;
    Stale stale_ = Stale::Nothing;
    std::set<std::string> userFiles_;
    std::set<std::string> worldFiles_;  ///< With settings of the world's, and read when it is opened.
};

}  // namespace farshore::app
