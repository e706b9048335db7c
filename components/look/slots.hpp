#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "components/core/log.hpp"
#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"
#include "components/settings/settings.hpp"
#include "components/settings/watcher.hpp"

// A slot is one GLSL function that a world or a player can replace.
namespace farshore::look {

inline constexpr std::array<std::string_view, 3> slotNames{"terrain", "objects", "water"};

/// The GLSL of one of those.
[[nodiscard]] std::string_view defaultSlot(std::string_view name);

/// A slot's default, after a comment that lists all that it can use. Nothing for a name that is not a slot's.
[[nodiscard]] std::optional<std::string> slotTemplate(std::string_view name);

/// Watches the slots' files, in the order of their names.
[[nodiscard]] std::shared_ptr<const settings::Watcher> watchSlots(const settings::Look& look, const core::Log& log);

/// Adds those files that compile to a technique that has those slots. Each of the others is one warning.
[[nodiscard]] render::Technique withSlots(render::Technique technique, const settings::Watcher::Files& files,
                                          render::Gl& gl, const core::Log& log);

/// A compiler's messages, each of which starts with the file's name and line however the driver writes those.
[[nodiscard]] std::string placedInFile(const std::string& messages, const std::string& path);

}  // namespace farshore::look
