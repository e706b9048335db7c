#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/viewer/viewer.hpp"

namespace farshore::app {
namespace {

Exit run(const Arguments& arguments) {
    Viewer viewer(arguments, Screen::Display);
    while (viewer.frame()) {
    }
    quit(Exit::Success);
}

}  // namespace

Command viewCommand() {
    return {.name = "view",
            .operand = "WORLD",
            .summary = "Opens a window to fly or walk in, and to tune settings in; F1 shows the keys",
            .options = withSettingsOptions({eyeOption, lookAtOption, sizeOption, hourOption, playOption}),
            .examples =
                "  farshore view demo\n"
                "  farshore view N43E007.hgt --hour 18 --set \"Camera/viewing distance=150000\"\n"
                "  farshore view riviera.farshore --settings laptop.cfg    # save either file, and see the change\n"
                "  farshore view demo --path flight-1.csv\n",
            .run = run};
}

}  // namespace farshore::app
