#pragma once

#include <span>

#include "apps/farshore/viewer/notices.hpp"

namespace farshore::app {

/// One under another at the top of the window, over any panel. They take no input.
void drawBanners(std::span<const Banner> banners);

}  // namespace farshore::app
