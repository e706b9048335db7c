#include <stdexcept>

#include "components/core/segment.hpp"
#include "components/world/boxtree.hpp"
#include "components/world/waters.hpp"

namespace farshore::world {
namespace {

using Ring = std::vector<osg::Vec2d>;

constexpr double marginMetres = 3.048;
constexpr int maxSteps = 127;
// In spacings.
constexpr int border = 2;
constexpr double reach = static_cast<double>(maxSteps) / LakeShape::stepsPerSpacing;
constexpr double tolerance = 0.125 / LakeShape::stepsPerSpacing;

core::Rect boundsOf(const Lake& lake) {
    const auto refuse = [&](const char* cause) { return std::invalid_argument("the lake \"" + lake.name + cause); };
    if (!std::isfinite(lake.level)) throw refuse("\" needs a finite level");
    if (lake.outline.empty()) throw refuse("\" needs an outline");
    std::optional<core::Rect> bounds;
    for (const Ring& ring : lake.outline) {
        if (ring.size() < 3) throw refuse("\" needs at least three points in each ring");
        for (const osg::Vec2d& point : ring) {
            if (!std::isfinite(point.length2())) throw refuse("\" has a point that is not finite");
            bounds = joined(bounds.value_or(core::Rect{point, point}), {point, point});
        }
    }
    return *bounds;
}

core::Grid gridRound(const core::Rect& bounds, double margin) {
    const double size = std::max(bounds.size().x(), bounds.size().y());
    const double spacing = std::max(margin, size / (LakeShape::maxSide - 2 * border - 2));
    const int intervals = static_cast<int>(std::ceil(size / spacing)) + 2 * border;
    return {bounds.centre() - osg::Vec2d(1, 1) * (spacing * intervals / 2), spacing, intervals + 1};
}

/// Gathers edges, which are in spacings from the grid's origin.
class Tracer {
public:
    explicit Tracer(int side) : grid_{{}, 1, side}, squares_(grid_.count(), farSquare), flips_(grid_.count()) {}

    /// Drops the points that no step would show, as Douglas and Peucker do. Short runs bound the cost of that.
    void addLine(std::span<const osg::Vec2d> points) {
        constexpr std::size_t longestRun = 512;
        std::size_t split = points.size() / 2;
        if (points.size() <= longestRun) {
            double worst = 0;
            for (std::size_t i = 1; i + 1 < points.size(); ++i) {
                const double square =
                    core::squaredDistanceToSegment(points[i] - points.front(), points.back() - points.front());
                if (square > worst) std::tie(worst, split) = std::pair(square, i);
            }
            if (worst <= tolerance * tolerance) {
                cross(points.front(), points.back());
                measure(points.front(), points.back());
                return;
            }
        }
        addLine(points.first(split + 1));
        addLine(points.subspan(split));
    }

    [[nodiscard]] std::vector<std::int8_t> steps() const {
        std::vector<std::int8_t> steps(grid_.count());
        bool inside = false;  // Each row has an even number of flips.
        for (std::size_t i = 0; i < steps.size(); ++i) {
            inside ^= flips_[i] != 0;
            const int count = squares_[i] < farSquare
                                  ? (static_cast<int>(std::sqrt(squares_[i]) * 2 * LakeShape::stepsPerSpacing) + 1) / 2
                                  : maxSteps;
            steps[i] = static_cast<std::int8_t>(inside ? count : -count);
        }
        return steps;
    }

private:
    static constexpr auto farSquare = static_cast<float>(reach * reach);

    [[nodiscard]] int above(double value) const {
        return static_cast<int>(std::clamp<double>(std::ceil(value), 0, grid_.side));
    }

    void cross(const osg::Vec2d& from, const osg::Vec2d& to) {
        const int end = above(std::max(from.y(), to.y()));
        for (int row = above(std::min(from.y(), to.y())); row < end; ++row) {
            const double x = std::lerp(from.x(), to.x(), (row - from.y()) / (to.y() - from.y()));
            flips_[grid_.index(std::min(above(x), grid_.side - 1), row)] ^= 1;
        }
    }

    void measure(const osg::Vec2d& from, const osg::Vec2d& to) {
        const osg::Vec2f along = to - from;
        const osg::Vec2f scaled = along / std::max(along.length2(), 1e-12F);
        const int end = above(std::max(from.y(), to.y()) + reach);
        for (int row = above(std::min(from.y(), to.y()) - reach); row < end; ++row) {
            const auto xAt = [&](double y, double ifLevel) {
                const double share = along.y() != 0 ? (y - from.y()) / along.y() : ifLevel;
                return from.x() + along.x() * std::clamp(share, 0.0, 1.0);
            };
            const auto [west, east] = std::minmax({xAt(row - reach, 0), xAt(row + reach, 1)});
            const auto y = static_cast<float>(row - from.y());
            const auto start = static_cast<float>(from.x());
            float* squares = &squares_[grid_.index(0, row)];
            for (int column = above(west - reach), last = above(east + reach); column < last; ++column) {
                const float x = static_cast<float>(column) - start;
                const float raw = x * scaled.x() + y * scaled.y();
                const float share = (std::abs(raw) - std::abs(raw - 1) + 1) / 2;  // A clamp that vectorises.
                const osg::Vec2f offset(x - along.x() * share, y - along.y() * share);
                squares[column] = std::min(offset.length2(), squares[column]);
            }
        }
    }

    core::Grid grid_;
    std::vector<float> squares_;       ///< Of the distance to the nearest edge.
    std::vector<std::uint8_t> flips_;  ///< 1 where an odd number of edges pass between a point and the one west of it.
};

}  // namespace

LakeShape::LakeShape(const Lake& lake, double unitsPerMetre) : margin(marginMetres * unitsPerMetre) {
    if (!(margin > 0 && std::isfinite(margin))) throw std::invalid_argument("unitsPerMetre must be above 0");
    grid = gridRound(boundsOf(lake), margin);
    Tracer tracer(grid.side);
    for (Ring ring : lake.outline) {
        for (osg::Vec2d& point : ring) point = (point - grid.origin) / grid.spacing;
        ring.push_back(ring.front());
        tracer.addLine(ring);
    }
    steps = tracer.steps();
}

double LakeShape::inside(const osg::Vec2d& point) const {
    const double step = grid.spacing / stepsPerSpacing;
    const osg::Vec2d place = (point - grid.origin) / grid.spacing;
    if (!place.valid()) return -maxSteps * step;
    const osg::Vec2d within(std::clamp<double>(place.x(), 0, grid.side - 1),
                            std::clamp<double>(place.y(), 0, grid.side - 1));
    const int column = std::min(static_cast<int>(within.x()), grid.side - 2);
    const int row = std::min(static_cast<int>(within.y()), grid.side - 2);
    const auto along = [&](int y) {
        const std::int8_t* pair = &steps[grid.index(column, y)];
        return pair[0] + (pair[1] - pair[0]) * (within.x() - column);
    };
    const double count = along(row) + (along(row + 1) - along(row)) * (within.y() - row);
    if (place == within) return count * step;
    return std::max<double>(count - (place - within).length() * stepsPerSpacing, -maxSteps) * step;
}

}  // namespace farshore::world
