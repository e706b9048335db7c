#pragma once

#include <memory>

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/resource.hpp"

namespace farshore::sources::worldfile {

/// An image stretched over `area`, north up: 1 where it is white and opaque, 0 outside. It is read on first use.
[[nodiscard]] std::shared_ptr<const Mask> makeImageMask(const Resource& file, const core::Rect& area,
                                                        const core::Log& log);

}  // namespace farshore::sources::worldfile
