#include "components/sources/raster/pixelmap.hpp"

#include <cmath>

namespace farshore::sources::raster {
namespace {

// In pixels. The first keeps heights within a centimetre where they differ by a kilometre from pixel to pixel.
constexpr double wantedError = 5e-6;
constexpr double worstError = 0.05;
constexpr int maxCells = 128;

/// The cubic through values at -1, 0, 1 and 2.
PixelMap::Span through(const osg::Vec2d& a, const osg::Vec2d& b, const osg::Vec2d& c, const osg::Vec2d& d) {
    const osg::Vec2d square = (a + c) * 0.5 - b;
    const osg::Vec2d cube = (d - a) * (1.0 / 6) + (b - c) * 0.5;
    return {{b, c - b - square - cube, square, cube}};
}

}  // namespace

PixelMap::PixelMap(const core::Rect& area, int cells, const Exact& exact)
    : area_(area), cells_(cells), cellsPerMetre_(osg::componentDivide(osg::Vec2d(cells, cells), area.size())) {
    // A spare cell to the north and east takes points that round up onto the edge.
    const int lines = cells + 4;
    spans_.resize(static_cast<std::size_t>(cells + 1) * lines);
    std::vector<osg::Vec2d> nodes(lines);
    for (int row = 0; row < lines; ++row) {
        for (int column = 0; column < lines; ++column) {
            nodes[column] = exact(area.min + osg::componentDivide(osg::Vec2d(column - 1, row - 1), cellsPerMetre_));
        }
        for (int column = 0; column <= cells; ++column) {
            spans_[column * lines + row] =
                through(nodes[column], nodes[column + 1], nodes[column + 2], nodes[column + 3]);
        }
    }
}

std::optional<PixelMap> PixelMap::fit(const core::Rect& area, const Exact& exact) {
    for (int cells = 8;; cells *= 2) {
        PixelMap map(area, cells, exact);
        const double error = map.error(exact);
        if (error <= (cells < maxCells ? wantedError : worstError)) return map;
        if (cells == maxCells) return std::nullopt;
    }
}

double PixelMap::error(const Exact& exact) const {
    double worst = 0;
    for (int row = 0; row < cells_; ++row) {
        for (int column = 0; column < cells_; ++column) {
            const osg::Vec2d point = area_.min + osg::componentDivide({column + 0.5, row + 0.5}, cellsPerMetre_);
            const double miss = (at(point) - exact(point)).length();
            worst = std::isfinite(miss) ? std::max(worst, miss) : HUGE_VAL;
        }
    }
    return worst;
}

PixelMap::Span PixelMap::span(int column, double y) const {
    const int row = static_cast<int>(y);
    const Span* lines = &spans_[column * (cells_ + 4) + row];
    const double t = y - row;
    const std::array weights{t * (t - 1) * (2 - t) * (1.0 / 6), (t + 1) * (t - 1) * (t - 2) * 0.5,
                             (t + 1) * t * (2 - t) * 0.5, (t + 1) * t * (t - 1) * (1.0 / 6)};
    Span sum;
    for (int line = 0; line < 4; ++line) {
        for (int term = 0; term < 4; ++term) sum.terms[term] += lines[line].terms[term] * weights[line];
    }
    return sum;
}

osg::Vec2d PixelMap::at(const osg::Vec2d& world) const {
    const osg::Vec2d cell = inCells(world);
    const int column = static_cast<int>(cell.x());
    return span(column, cell.y()).at(cell.x() - column);
}

}  // namespace farshore::sources::raster
