#pragma once

#include <string>
#include <string_view>

// Assimp and OSG recurse, allocate and load plugins as a file tells them to, so each file is looked over first.
// The screens throw InputError.
namespace farshore::sources::assets {

/// Of brackets or tags inside one another.
void checkDepth(std::size_t depth, const std::string& name);

/// Returns the text as Assimp can read it.
[[nodiscard]] std::string screenCollada(std::string_view text, const std::string& name);
void screenGltf(std::string_view json, const std::string& name);
void screenGlb(std::string_view bytes, const std::string& name);
[[nodiscard]] std::string_view jsonOfGlb(std::string_view screenedBytes);

/// For .osg and .osgt: the braces must balance.
void screenBraces(std::string_view text, const std::string& name);
void screenOsgBinary(std::string_view bytes, const std::string& name);
/// OSG loads whichever plugin a class's namespace names, and may crash on a class that it does not know.
void screenOsgClass(std::string_view type, const std::string& name);
/// All in an .osgt file that OSG could take for the name of a class.
void screenOsgClasses(std::string_view text, const std::string& name);

}  // namespace farshore::sources::assets
