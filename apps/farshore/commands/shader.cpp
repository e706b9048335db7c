#include <fmt/format.h>

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/output.hpp"
#include "components/core/text.hpp"
#include "components/look/slots.hpp"

namespace farshore::app {
namespace {

Exit run(const Arguments& arguments) {
    const std::string slot = arguments.operand().value();
    const std::optional<std::string> text = look::slotTemplate(slot);
    if (!text) {
        throw UsageError(
            fmt::format("the slot must be {}, got {}", fmt::join(look::slotNames, " or "), core::inQuotes(slot)));
    }
    const std::optional<std::string> output = arguments.text("output");
    if (!output) {
        fmt::print("{}", *text);
        return Exit::Success;
    }
    writeOutput(*output, *text, IfExists::Refuse);
    say(fmt::format("Wrote {}. Name it in [Look] {} shader.", *output, slot == "objects" ? "object" : slot));
    return Exit::Success;
}

}  // namespace

Command shaderCommand() {
    return {.name = "shader",
            .operand = "SLOT",
            .summary = "Writes a copy of the default shader for terrain, objects or water, to edit",
            .options = {{"output,o", "FILE", "The file to write (default: standard output)"}},
            .examples =
                "  farshore shader terrain -o ground.glsl\n"
                "  farshore view demo --set \"Look/terrain shader=ground.glsl\"\n",
            .run = run};
}

}  // namespace farshore::app
