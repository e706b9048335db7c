#pragma once

#include <span>
#include <string_view>

namespace farshore {

/// A picture of how the world is paged and drawn.
enum class DebugView { None, Borders, Lod, Batches, Composite, Wireframe, Overdraw, Shore, Collision, QuadTree };

struct DebugViewInfo {
    DebugView view;
    std::string_view name;    ///< As `shot --debug` takes it.
    std::string_view legend;  ///< What its colours mean.
};

/// In the enum's order.
[[nodiscard]] std::span<const DebugViewInfo> debugViews();

}  // namespace farshore
