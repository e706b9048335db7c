#pragma once

#include <array>
#include <span>
#include <vector>

#include <osg/Vec2f>

namespace farshore::render {

/// How high the ground stands round an eye, in each direction and out to each distance: what is below that and
/// further away is hidden. It errs towards showing. Positions and heights are from the eye, which is above the
/// ground. render/horizon.glsl asks the same table the same question.
class Horizon {
public:
    static constexpr int directions = 256;
    static constexpr int rings = 26;  ///< Each reaches the square root of 2 times as far as the one before.
    static constexpr int pieces = 8;
    using Heights = std::array<float, pieces>;

    /// Hides nothing.
    Horizon() = default;
    /// Nothing nearer than `innerRadius` is ever hidden.
    explicit Horizon(float innerRadius);

    /// A straight wall of ground in equal pieces, each at least as high as its entry in `heights`.
    void addWall(const osg::Vec2f& from, const osg::Vec2f& to, Heights heights, float heightOffset);
    /// After the last wall, and before the first question.
    void close();

    /// Whether all of an upright cylinder is hidden.
    [[nodiscard]] bool hides(const osg::Vec2f& centre, float radius, float top) const;

    /// 0 if it hides nothing.
    [[nodiscard]] float perInnerRadius() const { return hasWalls_ ? perInnerRadius_ : 0; }
    /// Ring by ring, the slope from the eye to the horizon in each direction.
    [[nodiscard]] std::span<const float> slopes() const { return slopes_; }

private:
    [[nodiscard]] int ringWithin(float distance) const;
    void raise(int ring, int direction, float slope);

    float perInnerRadius_ = 0;
    bool hasWalls_ = false;
    std::vector<float> slopes_;
};

}  // namespace farshore::render
