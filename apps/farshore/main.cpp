#include <algorithm>
#include <ctime>

#include <fmt/core.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/window.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view worldHelp =
    "WORLD is a .farshore file, an elevation raster that GDAL reads, an openmw.cfg, or demo.\n";

/// Before `main`, the process was busy loading libraries. The system's own start time will not do: it goes back to
/// before any script that became this process.
Clock::time_point processStart() {
    const std::chrono::duration<double> busy(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    return Clock::now() - std::chrono::duration_cast<Clock::duration>(busy);
}

void printOverview(std::span<const Command> commands) {
    fmt::print("Usage: farshore COMMAND [OPTION...]\n\nDraws an open world to the horizon.\n\nCommands:\n");
    for (const Command& command : commands) {
        fmt::print("  {:<16}{}\n", fmt::format("{} {}", command.name, command.operand), command.summary);
    }
    fmt::print(
        "\n{}With no arguments, farshore opens the demo world.\n"
        "`farshore COMMAND --help` gives a command's options, with examples.\n"
        "The exit status is 0, 1 for bad input, or 2 for bad usage.\n",
        worldHelp);
}

void printHelp(const Command& command) {
    fmt::print("Usage: farshore {}{}{} [OPTION...]\n\n{}.\n{}\n{}\nExamples:\n{}", command.name,
               command.operand.empty() ? "" : " ", command.operand, command.summary,
               command.operand.contains("WORLD") ? worldHelp : "", describe(command.options), command.examples);
}

const Command& commandNamed(const std::string& name, std::span<const Command> commands) {
    const auto found = std::ranges::find(commands, name, &Command::name);
    if (found != commands.end()) return *found;
    std::vector<std::string_view> names;
    for (const Command& command : commands) names.push_back(command.name);
    throw UsageError(core::inQuotes(name) + " is not a command" + core::didYouMean(name, names));
}

Exit runCommand(Command command, const Words& words, Clock::time_point start) {
    command.options.push_back({"help,h", nullptr, "Print this help"});
    const Arguments arguments(words, command.options, start);
    if (arguments.has("help")) {
        printHelp(command);
        return Exit::Success;
    }
    if (command.operand.empty() && arguments.operand()) {
        throw UsageError("unexpected " + core::inQuotes(*arguments.operand()));
    }
    const bool needsOperand = !command.operand.empty() && !command.operand.starts_with('[');
    if (needsOperand && arguments.operand().value_or("").empty()) {
        throw UsageError(fmt::format("{} needs a {}", command.name, command.operand));
    }
    return command.run(arguments);
}

Words demoWords() {
    if (hasDisplay()) return {"view", "demo"};
    say("There is no display, so this draws a picture of the demo world.");
    return {"shot", "demo", "-o", "farshore-demo.png"};
}

Exit run(Words words, Clock::time_point start) {
    std::string helpCommand = "farshore";
    try {
        const std::vector commands{viewCommand(),  shotCommand(), benchCommand(),  infoCommand(),
                                   checkCommand(), newCommand(),  shaderCommand(), settingsCommand()};
        if (words.empty()) words = demoWords();
        if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
        if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
            printOverview(commands);
            return Exit::Success;
        }
        if (words[0] == "--version") {
            fmt::print("farshore {}\n", FARSHORE_VERSION);
            return Exit::Success;
        }
        const Command& command = commandNamed(words[0], commands);
        helpCommand = fmt::format("farshore {}", command.name);
        return runCommand(command, {words.begin() + 1, words.end()}, start);
    } catch (const UsageError& error) {
        sayError(fmt::format("{}\nSee `{} --help`.", error.what(), helpCommand));
        return Exit::BadUsage;
    } catch (const std::exception& error) {
        sayError(error.what());
        return Exit::BadInput;
    }
}

}  // namespace
}  // namespace farshore::app

int main(int argc, char** argv) {
    using namespace farshore::app;
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 4);  // With one for each worker, each would keep what that worker once needed.
#endif
    sendOsgNoticesToStandardError();
    quit(run({argv + 1, argv + argc}, processStart()));
}
