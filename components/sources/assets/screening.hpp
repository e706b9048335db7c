#pragma once

#include <string>
#include <string_view>

// Assimp and OSG recurse, allocate and load plugins as a file tells them to, so each file is looked over first.
// All of these throw InputError.
namespace farshore::sources::assets {

/// Returns the text as Assimp can read it.
[[nodiscard]] std::string screenCollada(std::string_view text, const std::string& name);
void screenGltf(std::string_view json, const std::string& name);
void screenGlb(std::string_view bytes, const std::string& name);

/// For .osg and .osgt: the braces must balance.
void screenBraces(std::string_view text, const std::string& name);
/// For .osgt and .osgb: only classes of the core library may be named.
void screenOsgClasses(std::string_view bytes, const std::string& name);
void screenOsgBinary(std::string_view bytes, const std::string& name);

}  // namespace farshore::sources::assets
