#include "components/sources/procedural/masks.hpp"

#include <cmath>
#include <limits>
#include <vector>

#include "components/core/segment.hpp"

namespace farshore::sources::procedural {
namespace {

using Line = std::vector<osg::Vec2d>;

/// The ground within some distance of a few lines.
class Strips final : public Mask {
public:
    Strips(std::vector<Line> lines, double halfWidth, double fade)
        : lines_(std::move(lines)), halfWidth_(halfWidth), fade_(fade) {
        bounds_ = {lines_.front().front(), lines_.front().front()};
        for (const Line& line : lines_) {
            for (const osg::Vec2d& point : line) {
                for (const int axis : {0, 1}) {
                    bounds_.min[axis] = std::min(bounds_.min[axis], point[axis]);
                    bounds_.max[axis] = std::max(bounds_.max[axis], point[axis]);
                }
            }
        }
    }

    [[nodiscard]] float at(const osg::Vec2d& point, double footprint) const override {
        const double blur = std::max(fade_, footprint);
        if (!bounds_.grown(halfWidth_ + blur).contains(point)) return 0;
        const double away = distance(point);
        const auto within = [&](double edge) { return core::smoothstep(-blur, blur, edge - away); };
        return static_cast<float>(within(halfWidth_) - within(-halfWidth_));
    }

private:
    [[nodiscard]] double distance(const osg::Vec2d& point) const {
        double nearest = std::numeric_limits<double>::max();
        for (const Line& line : lines_) {
            for (std::size_t i = 1; i < line.size(); ++i)
                nearest = std::min(nearest, core::squaredDistanceToSegment(point - line[i - 1], line[i] - line[i - 1]));
        }
        return std::sqrt(nearest);
    }

    std::vector<Line> lines_;
    double halfWidth_;
    double fade_;
    core::Rect bounds_;
};

}  // namespace

std::shared_ptr<const Mask> makeLanes() {
    std::vector<Line> lanes{
        {{-120, -1640},
         {-75, -1572},
         {-10, -1528},
         {70, -1496},
         {165, -1486},
         {255, -1498},
         {335, -1532},
         {405, -1595},
         {455, -1660},
         {478, -1735},
         {450, -1778},
         {382, -1798}},
        {{-10, -1528}, {10, -1472}, {70, -1442}, {160, -1432}, {240, -1446}, {310, -1470}, {335, -1532}},
        {{165, -1512}, {165, -1486}, {160, -1432}, {146, -1385}, {152, -1335}, {190, -1290}, {182, -1240}},
        {{70, -1442}, {85, -1398}, {146, -1385}, {215, -1388}, {275, -1405}, {310, -1470}},
    };
    return std::make_shared<Strips>(std::move(lanes), 2.6, 1.5);
}

std::shared_ptr<const Mask> makeClearing() {
    return std::make_shared<Strips>(
        std::vector<Line>{{{-40, -1570}, {160, -1440}, {350, -1540}, {400, -1740}, {330, -1850}}}, 135, 60);
}

}  // namespace farshore::sources::procedural
