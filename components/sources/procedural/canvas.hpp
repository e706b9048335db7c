#pragma once

#include <cstdint>
#include <numbers>
#include <vector>

#include <osg/Vec2f>
#include <osg/Vec3f>

#include "components/core/channels.hpp"
#include "components/core/random.hpp"
#include "components/sources/procedural/field.hpp"
#include "components/world/source.hpp"

namespace farshore::sources::procedural {

inline constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

/// sRGB, from 0 to 1.
using Color = osg::Vec3f;

[[nodiscard]] inline Color rgb(std::uint32_t hex) {
    return Color(hex >> 16 & 255, hex >> 8 & 255, hex & 255) / 255;
}

using core::toRgba;

/// A colour between two, made lighter or darker by up to `spread`.
[[nodiscard]] inline Color pick(core::Random& random, const Color& from, const Color& to, float spread) {
    const Color hue = mix(from, to, random.unit());
    return hue * random.between(1 - spread, 1 + spread);
}

/// The unit vector `radians` anticlockwise from x.
[[nodiscard]] inline osg::Vec2f direction(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// Calls `visit(x, y, offset from the centre)` for the pixels within `reach` of a point.
template <class Visit>
void forEachPixel(const osg::Vec2f& centre, const osg::Vec2f& reach, Visit&& visit) {
    const auto first = [&](int axis) { return static_cast<int>(std::ceil(centre[axis] - reach[axis])); };
    const auto last = [&](int axis) { return static_cast<int>(std::floor(centre[axis] + reach[axis])); };
    const int west = first(0);
    const int east = last(0);
    for (int y = first(1), north = last(1); y <= north; ++y) {
        for (int x = west; x <= east; ++x) visit(x, y, osg::Vec2f(x, y) - centre);
    }
}

/// A blade, leaf, needle or twig.
struct Stroke {
    osg::Vec2f from;
    osg::Vec2f along;
    float halfWidth = 1;
    Color color;
    float height = 0;
    float rise = 0;   ///< From its foot to its tip.
    float taper = 1;  ///< 0 keeps its width; 1 is pointed at both ends.
};

/// A chip of rock with flat faces.
struct Stone {
    osg::Vec2f centre;
    osg::Vec2f radii;
    Color color;
    float height = 0;     ///< Of its rim.
    float thickness = 0;  ///< From its rim to its top.
};

/// A repeating picture in relief: higher paint hides lower. Positions and heights are in pixels.
class Canvas {
public:
    /// Clear, until painted.
    explicit Canvas(int side);

    [[nodiscard]] int side() const { return heights_.side; }
    [[nodiscard]] osg::Vec2f anywhere(core::Random& random) const {
        return {random.unit() * side(), random.unit() * side()};
    }

    void put(int x, int y, const Color& color, float height) {
        const int index = heights_.index(x, y);
        if (height < heights_.values[index]) return;
        heights_.values[index] = height;
        colors_[index] = color;
    }
    void paint(const Stroke& stroke);
    void paint(const Stone& stone, core::Random& random);

    /// Calls `change(x, y, color, height)` for each pixel, to set or alter the last two.
    template <class Change>
    void shade(Change&& change) {
        forEachPoint(side(), [&](int x, int y) { change(x, y, colors_[heights_.index(x, y)], heights_(x, y)); });
    }
    /// Darkens hollows and lightens bumps of about `radius`, by `strength` for each pixel of depth.
    void occlude(int radius, float strength);

    [[nodiscard]] core::Image colors() const;
    /// With a normal map, its slopes multiplied by `relief`.
    [[nodiscard]] world::LayerImages images(float relief) const;

private:
    Field heights_;
    std::vector<Color> colors_;
};

}  // namespace farshore::sources::procedural
