#include "components/look/slots.hpp"

#include <algorithm>
#include <regex>

#include <fmt/core.h>

#include "components/core/files.hpp"
#include "components/core/text.hpp"

namespace farshore::look {
namespace {

constexpr std::array<std::string_view, slotNames.size()> userDefines{"USER_TERRAIN", "USER_OBJECTS", "USER_WATER"};

void refuse(const core::Log& log, const std::string& path, const std::string& messages) {
    log.warnAgain(fmt::format("{} does not compile, so the default is drawn:\n{}", path, placedInFile(messages, path)));
}

}  // namespace

std::string_view defaultSlot(std::string_view name) {
    return core::embeddedFile(fmt::format("shaders/slots/{}.glsl", name)).value();
}

std::optional<std::string> slotTemplate(std::string_view name) {
    if (!std::ranges::contains(slotNames, name)) return std::nullopt;
    return fmt::format("// Farshore's {} shader, in GLSL 4.30. This comes before it:\n/*\n{}*/\n\n{}", name,
                       core::embeddedFile("shaders/slots/api.glsl").value(), defaultSlot(name));
}

std::shared_ptr<const settings::Watcher> watchSlots(const settings::Look& look, const core::Log& log) {
    return std::make_shared<settings::Watcher>(
        std::vector{look.terrainShader.path, look.objectShader.path, look.waterShader.path}, log);
}

render::Technique withSlots(render::Technique technique, const settings::Watcher::Files& files, render::Gl& gl,
                            const core::Log& log) {
    for (std::size_t slot = 0; slot < files.size(); ++slot) {
        const auto& [path, text, saved] = files[slot];
        if (!text) continue;
        // A unit of its own sees nothing but the API, and the compiler counts its lines as the user does.
        render::Technique filled = technique;
        filled.defines.emplace_back(userDefines.at(slot));
        filled.units.push_back(render::shaderSource("slots/api.glsl", {}) + "#line 1\n" + *text + '\n');
        std::vector<render::Stage> program{{render::shaderSource(filled.files.front(), filled.defines)}};
        for (const std::string& unit : filled.units) program.push_back({unit});

        std::optional<std::string> errors = gl.compileErrors(program.back());
        if (!errors) errors = gl.linkErrors(gl.startLinking(program));
        if (errors) {
            refuse(log, path, *errors);
        } else {
            technique = std::move(filled);
        }
    }
    return technique;
}

std::string placedInFile(const std::string& messages, const std::string& path) {
    // Mesa writes "0:12(5): ", NVIDIA "0(12) : ", and AMD and Intel "ERROR: 0:12: ".
    const std::regex place(R"(^(?:ERROR: |WARNING: )?0[:(](\d+)(?:\(\d+)?\)? ?: *)");
    std::string result;
    for (std::string_view rest = core::trim(messages); !rest.empty();) {
        const std::string line(core::takeLine(rest));
        std::smatch found;
        result += result.empty() ? "" : "\n";
        result += std::regex_search(line, found, place)
                      ? fmt::format("{}:{}: {}", path, found.str(1), found.suffix().str())
                      : fmt::format("{}: {}", path, line);
    }
    return result;
}

}  // namespace farshore::look
