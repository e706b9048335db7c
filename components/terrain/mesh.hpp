#pragma once

#include <optional>
#include <vector>

#include <osg/Vec2f>

namespace farshore::terrain {

/// A chunk's heights. Each quad is two triangles, split from south-west to north-east.
struct Mesh {
    float lowest = 0;
    float highest = 0;
    int side = 0;  ///< Samples along each edge.
    /// x: the chunk's own surface. y: its parent's surface there, which it morphs out of.
    std::vector<osg::Vec2f> heights;
    /// Its first, middle and last column again, so that a frame reads those without a cache miss at every sample.
    std::vector<osg::Vec2f> columns;
    int finestStep = 0;  ///< The settings ask for every 2^finestStep-th sample.
    /// For each step: how far a mesh of every 2^step-th sample strays from the finest.
    std::vector<float> errors;

    [[nodiscard]] static float morphed(const osg::Vec2f& pair, float morph) {
        return pair.x() + (pair.y() - pair.x()) * morph;
    }
    [[nodiscard]] float heightAt(int column, int row, float morph) const {
        return morphed(heights[static_cast<std::size_t>(row) * side + column], morph);
    }
    /// The coarsest step that strays by at most this much.
    [[nodiscard]] int stepWithin(double tolerance) const;
};

/// At least two intervals, so that a quarter of any chunk can stand in for a child.
[[nodiscard]] constexpr int samplesFor(int intervals) {
    return (intervals < 2 ? 2 : intervals) + 1;
}

/// `heights` has `samplesFor(intervals)` along each edge. `parentIntervals` are those that the parent has over
/// this chunk.
[[nodiscard]] Mesh makeMesh(const std::vector<float>& heights, int intervals, int parentIntervals,
                            std::optional<double> seaLevel);

}  // namespace farshore::terrain
