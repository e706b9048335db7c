#pragma once

#include <string>

#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {

/// `[Water]` lines for level, opaque water that takes no light and has nothing on it, so that it is exactly `blue`.
inline const std::string plainWater =
    "color = #0000c8\ntint = #000000\nopacity = 1\nabsorption distance = 0\nshore fade = 0\nwave height = 0\n"
    "wave shading = 0\nsky reflection = 0\nreflection detail = 0\ndirect specular intensity = 0\nspecks = 0\n"
    "foam strength = 0\ncontact shallow width = 0\ncaustics = 0\n";

/// A sea at level 0 over a green bed 20 m down, at the top level of detail.
class Waterside : public Stage {
public:
    Waterside();

    /// Gives the water these `[Water]` lines over its defaults, in the scene that is open too.
    void tune(const std::string& lines);
    /// Tunes, loads and draws. It opens a scene only if none is open.
    core::Image showWater(const Pose& pose, const std::string& lines);
    /// Land to the west of x = 0, and a bed that falls to the east of it.
    void makeBeach(double slope);
    /// An unlit box, which is a model of its own.
    world::Object addBlock(core::Rgba color, const osg::Vec3d& centre, const osg::Vec3f& halfSize);
    void writeImage(const std::string& name, core::Image picture) const;

    /// The point that the middle of a pixel shows at a depth from 0 to 1.
    [[nodiscard]] osg::Vec3d pointAt(int x, int y, double depth);
    /// Draws, and gives the point that each pixel leaves in the host's depth buffer.
    [[nodiscard]] std::vector<osg::Vec3d> pointsDrawn();

    TempFolder folder;
};

/// In linear light, from 0 to 1, for a pixel that is too dark for the tone curve to bend.
[[nodiscard]] double luminance(core::Rgba pixel);
/// To within the dither.
[[nodiscard]] bool isAbout(core::Rgba pixel, core::Rgba color);
/// The standard deviation of brightness.
[[nodiscard]] double contrast(const core::Image& picture);

}  // namespace farshore::test
