#pragma once

#include <iosfwd>

#include <osg/Image>

#include "components/core/image.hpp"

namespace farshore::test {

/// What a pixel is, however it is lit. `Background` is the host's clear colour: pure magenta.
enum class Hue { Background, Red, Green, Blue, Yellow, Other };

std::ostream& operator<<(std::ostream& stream, Hue hue);

[[nodiscard]] Hue hueOf(core::Rgba pixel);
/// From 0 to 255.
[[nodiscard]] double brightness(core::Rgba pixel);

/// Of an image with four bytes to a pixel. It is also saved in the folder that `FARSHORE_TEST_PICTURES` names, if any.
[[nodiscard]] core::Image pictureOf(const osg::Image& image);
[[nodiscard]] core::Image cropped(const core::Image& picture, int left, int bottom, int width, int height);
[[nodiscard]] core::Image upsideDown(const core::Image& picture);

[[nodiscard]] int count(const core::Image& picture, Hue hue);
/// Background pixels with something above them, except beside the sky: rounding nicks an upright outline.
[[nodiscard]] int holesBelowSkyline(const core::Image& picture);
/// The mean over all pixels of the channel that differs most, from 0 to 255.
[[nodiscard]] double difference(const core::Image& a, const core::Image& b);
/// That of the pixels which are not background.
[[nodiscard]] osg::Vec3d meanColor(const core::Image& picture);

}  // namespace farshore::test
