#include "components/sources/raster/pixelmap.hpp"

#include <cmath>

namespace farshore::sources::raster {
namespace {

// In pixels. The first keeps heights within a centimetre where they differ by a kilometre from pixel to pixel.
constexpr double wantedError = 5e-6;
constexpr double worstError = 0.05;
constexpr int maxCells = 128;
constexpr double nowhere = -1e9;

}  // namespace

PixelMap::Span PixelMap::Span::through(std::span<const osg::Vec2d> nodes) {
    const osg::Vec2d square = (nodes[0] + nodes[2]) * 0.5 - nodes[1];
    const osg::Vec2d cube = (nodes[3] - nodes[0]) * (1.0 / 6) + (nodes[1] - nodes[2]) * 0.5;
    return {{nodes[1], nodes[2] - nodes[1] - square - cube, square, cube}};
}

PixelMap::PixelMap(const core::Rect& area, Exact exact) : area_(area), exact_(std::move(exact)) {
    for (tabulate(); cells_ < maxCells && error() > wantedError; tabulate()) cells_ *= 2;
    if (cells_ == maxCells && error() > worstError) spans_.clear();
}

void PixelMap::tabulate() {
    cellsPerMetre_ = osg::componentDivide(osg::Vec2d(cells_, cells_), area_.size());
    // A spare cell to the north and east takes points that round up onto the edge.
    const int lines = cells_ + 4;
    spans_.resize(static_cast<std::size_t>(cells_ + 1) * lines);
    std::vector<osg::Vec2d> nodes(lines);
    for (int row = 0; row < lines; ++row) {
        for (int column = 0; column < lines; ++column) {
            nodes[column] = exact_(area_.min + osg::componentDivide(osg::Vec2d(column - 1, row - 1), cellsPerMetre_));
        }
        for (int column = 0; column <= cells_; ++column) {
            spans_[column * lines + row] = Span::through(std::span(nodes).subspan(column));
        }
    }
}

double PixelMap::error() const {
    double worst = 0;
    for (int row = 0; row < cells_; ++row) {
        for (int column = 0; column < cells_; ++column) {
            const osg::Vec2d point = area_.min + osg::componentDivide({column + 0.5, row + 0.5}, cellsPerMetre_);
            const double miss = (at(point) - exact_(point)).length();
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

osg::Vec2d PixelMap::inCells(const osg::Vec2d& world) const {
    return osg::componentMultiply(world - area_.min, cellsPerMetre_);
}

osg::Vec2d PixelMap::atCell(const osg::Vec2d& cell) const {
    const int column = static_cast<int>(cell.x());
    return span(column, cell.y()).at(cell.x() - column);
}

[[gnu::flatten]] osg::Vec2d PixelMap::at(const osg::Vec2d& world) const {
    if (!area_.contains(world)) return {nowhere, nowhere};
    if (fitted()) return atCell(inCells(world));
    const osg::Vec2d pixel = exact_(world);
    return pixel.length() < -nowhere ? pixel : osg::Vec2d(nowhere, nowhere);
}

void PixelMap::mapRow(const core::Grid& grid, int row, std::span<osg::Vec2d> pixels) const {
    for (int column = 0; column < grid.side;) {
        if (!fitted() || !area_.contains(grid.point(column, row))) {
            pixels[column] = at(grid.point(column, row));
            ++column;
            continue;
        }
        const osg::Vec2d first = inCells(grid.point(column, row));
        const int cell = static_cast<int>(first.x());
        const Span line = span(cell, first.y());
        for (double fraction = first.x() - cell; fraction < 1 && column < grid.side;) {
            pixels[column++] = line.at(fraction);
            const osg::Vec2d next = grid.point(column, row);
            fraction = next.x() < area_.max.x() ? inCells(next).x() - cell : 1;
        }
    }
}

core::Rect PixelMap::bounds(const core::Rect& world) const {
    constexpr int steps = 4;
    const auto clamped = [this](double cell) { return std::clamp<double>(cell, 0, cells_); };
    core::Rect box{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const osg::Vec2d cell =
                inCells(world.min + osg::componentMultiply(world.size(), osg::Vec2d(column, row)) / steps);
            const osg::Vec2d pixel = atCell({clamped(cell.x()), clamped(cell.y())});
            box = {{std::min(box.min.x(), pixel.x()), std::min(box.min.y(), pixel.y())},
                   {std::max(box.max.x(), pixel.x()), std::max(box.max.y(), pixel.y())}};
        }
    }
    return box.grown(box.size().length() / 32);  // For the bulge between the probes.
}

}  // namespace farshore::sources::raster
