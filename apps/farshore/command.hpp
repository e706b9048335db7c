#pragma once

#include <string_view>
#include <vector>

#include "apps/farshore/arguments.hpp"

namespace farshore::app {

enum class Exit { Success = 0, BadInput = 1, BadUsage = 2 };

struct Command {
    std::string_view name;
    std::string_view operand;  ///< "WORLD", "[WORLD]" if it may be left out, or empty if there is none.
    std::string_view summary;
    std::vector<Option> options;
    std::string_view examples;
    Exit (*run)(const Arguments& arguments);
};

// Each has a file in commands/.
[[nodiscard]] Command viewCommand();
[[nodiscard]] Command shotCommand();
[[nodiscard]] Command benchCommand();
[[nodiscard]] Command infoCommand();
[[nodiscard]] Command checkCommand();
[[nodiscard]] Command newCommand();
[[nodiscard]] Command shaderCommand();
[[nodiscard]] Command settingsCommand();

}  // namespace farshore::app
