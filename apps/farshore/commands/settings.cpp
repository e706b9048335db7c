#include <fmt/core.h>

#include "apps/farshore/command.hpp"
#include "components/settings/reference.hpp"

namespace farshore::app {
namespace {

Exit run(const Arguments& arguments) {
    fmt::print("{}", arguments.has("markdown") ? settings::referencePage() : settings::defaultsFile());
    return Exit::Success;
}

}  // namespace

Command settingsCommand() {
    return {.name = "settings",
            .summary = "Prints every setting with its default, its range and its meaning",
            .options = {{"markdown", nullptr, "Print the reference page in place of a settings file"}},
            .examples =
                "  farshore settings | less\n"
                "  farshore settings | grep -B4 \"lod factor =\"\n"
                "  farshore settings --markdown > settings.md\n",
            .run = run};
}

}  // namespace farshore::app
