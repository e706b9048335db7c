#include <filesystem>

#include <fmt/core.h>

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/output.hpp"
#include "components/sources/raster/raster.hpp"
#include "components/sources/worldfile/starter.hpp"

namespace farshore::app {
namespace {

namespace fs = std::filesystem;

/// With a last part that is a name, even for "tiles/" and ".".
fs::path named(const fs::path& path) {
    return path.has_filename() && path.filename() != "." && path.filename() != ".."
               ? fs::absolute(path)
               : fs::weakly_canonical(fs::absolute(path));
}

Exit run(const Arguments& arguments) {
    const fs::path raster = named(*arguments.operand());
    const fs::path output = arguments.text("output").value_or(raster.stem().string() + ".farshore");
    requireExtension(output, ".farshore");

    const core::Log log;
    requireValid(settings::resolve({.user = requireValid(readUserLayers(arguments))}), log);
    const auto field = sources::raster::openRaster(*arguments.operand(), {}, log);

    // Only the folders' links are followed: some formats keep their position in the file's name.
    const fs::path heights =
        fs::proximate(raster.parent_path(), fs::absolute(output).parent_path()) / raster.filename();
    const std::string text =
        sources::worldfile::starterText(heights.lexically_normal().generic_string(), field->extent());
    std::error_code reportedBelow;
    fs::create_directories(output.parent_path(), reportedBelow);
    writeOutput(output, text, IfExists::Refuse);
    say(fmt::format("Wrote {}. Open it with `farshore view`.", output.string()));
    return Exit::Success;
}

}  // namespace

Command newCommand() {
    return {.name = "new",
            .operand = "RASTER",
            .summary = "Writes a commented world file to start from",
            .options = withSettingsOptions(
                {{"output,o", "F.farshore", "The new file, never an existing one (default: the raster's name, here)"}}),
            .examples =
                "  farshore new N43E007.hgt\n"
                "  farshore new tiles/ -o worlds/alps.farshore\n",
            .run = run};
}

}  // namespace farshore::app
