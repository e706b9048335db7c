#pragma once

#include <string>
#include <string_view>

namespace farshore::render {

/// GLSL in which each uniform is read into a global of its name, once, as the shader starts. Inside a loop or a branch,
/// Mesa 22's llvmpipe would fetch every number of it again for each of eight threads. Blocks must have no instance
/// name.
[[nodiscard]] std::string withUniformsHoisted(std::string_view source);

}  // namespace farshore::render
