#pragma once

#include <string>

#include <osg/Image>

namespace farshore::app {

/// The bytes of a file.
[[nodiscard]] std::string asPng(const osg::Image& image);

}  // namespace farshore::app
