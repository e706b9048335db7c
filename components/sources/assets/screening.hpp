#pragma once

#include <set>
#include <string>
#include <string_view>

// Assimp and OSG recurse, allocate and load plugins as a file tells them to, so each file is looked over first.
// The screens throw InputError.
namespace farshore::sources::assets {

/// Returns the text as Assimp can read it.
[[nodiscard]] std::string screenCollada(std::string_view text, const std::string& name);
void screenGltf(std::string_view json, const std::string& name);
void screenGlb(std::string_view bytes, const std::string& name);
[[nodiscard]] std::string_view jsonOfGlb(std::string_view screenedBytes);

/// For .osg and .osgt: the braces must balance.
void screenBraces(std::string_view text, const std::string& name);
void screenOsgBinary(std::string_view bytes, const std::string& name);
/// All in an .osgt or .osgb file that OSG could take for the name of a class.
[[nodiscard]] std::set<std::string_view> osgClassNames(std::string_view bytes);

}  // namespace farshore::sources::assets
