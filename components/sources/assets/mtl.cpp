#include "components/sources/assets/mtl.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "components/core/text.hpp"
#include "components/sources/assets/limits.hpp"
#include "components/sources/assets/statements.hpp"

namespace farshore::sources::assets {
namespace {

/// Options may come first, as in `map_Kd -s 2 2 -clamp on old bark.png`. They are ignored.
std::string textureName(Statements& statement) {
    constexpr std::array withOneValue{"-blendu",     "-blendv", "-bm",      "-boost",  "-cc",
                                      "-colorspace", "-clamp",  "-imfchan", "-texres", "-type"};
    constexpr std::array withSeveral{"-mm", "-o", "-s", "-t"};
    for (std::string option = core::lowerCase(statement.peek());; option = core::lowerCase(statement.peek())) {
        const bool hasSeveral = std::ranges::contains(withSeveral, option);
        if (!hasSeveral && !std::ranges::contains(withOneValue, option)) return std::string(statement.fileName());
        statement.word();
        statement.word();
        // A file's name may start with digits too, so all of the word must be a number.
        for (int more = hasSeveral ? 2 : 0; more > 0 && core::parseNumber(statement.peek()); --more) statement.word();
    }
}

void assign(Mtl& material, Statements& statement) {
    const std::string_view key = statement.keyword();
    if (key == "kd") {
        const float red = statement.number().value_or(Mtl::grey);
        material.diffuse = {red, statement.number().value_or(red), statement.number().value_or(red)};
    } else if (key == "d") {
        material.opacity = statement.number().value_or(1);
        material.statesOpacity = true;
    } else if (key == "tr" && !material.statesOpacity) {
        material.opacity = 1 - statement.number().value_or(0);
    } else if (key == "map_kd") {
        material.texture = textureName(statement);
    } else if (key == "norm" || key == "map_kn") {
        material.normalMap = textureName(statement);
    } else if (key == "bump" || key == "map_bump") {
        material.bumpMap = textureName(statement);
    } else if (key == "map_d") {
        material.hasOpacityMap = true;
    }
}

}  // namespace

void readMtl(std::string_view bytes, const std::string& fileName, Mtls& materials) {
    Mtl* material = nullptr;
    for (Statements statement(bytes, fileName); statement.next();) {
        if (statement.keyword() == "newmtl") {
            if (materials.size() == maxNodes)
                throw statement.error(fmt::format("has more than {} materials, the limit", maxNodes));
            material = &materials[std::string(statement.rest())];
            material->fileName = fileName;
        } else if (material != nullptr) {
            assign(*material, statement);
        }
    }
}

}  // namespace farshore::sources::assets
