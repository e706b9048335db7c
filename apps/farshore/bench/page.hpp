#pragma once

#include <string>

#include "apps/farshore/report.hpp"
#include "components/core/image.hpp"

namespace farshore::app {

/// A JPEG in a `data:` address, halved until it suits a page.
[[nodiscard]] std::string asDataUri(core::Image picture);

/// One HTML file that needs no other. Its script, in `files/report/`, lays out the data.
[[nodiscard]] std::string pageOf(const Report& data);

}  // namespace farshore::app
