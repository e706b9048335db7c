#pragma once

#include <memory>
#include <optional>
#include <span>

#include "components/sources/worldfile/band.hpp"

namespace farshore::sources::worldfile {

/// Where a layer or a scatter applies, as a share from 0 to 1.
///
/// Of the room that the layers above have left, a layer takes min(ranges, room) x thinning. So two ranges that meet
/// leave no gap for a third layer to show through, while patches and masks lie over each other as paint does.
class Rule {
public:
    /// Applies everywhere.
    Rule() = default;
    /// A mask's file is read on first use.
    Rule(const RuleDescription& description, const Land& land, const core::Log& log);

    /// Whether its mask is that of the beds and banks.
    [[nodiscard]] bool isOfShores() const { return ofShores_; }
    [[nodiscard]] Bounds heightReach() const { return height_.reach(); }
    /// A quick test. If false, the ranges give 0.
    [[nodiscard]] bool mayApply(Site& site) const;
    /// By height and slope.
    [[nodiscard]] float rangesAt(Site& site) const;
    /// By patches and mask.
    [[nodiscard]] float thinningAt(const osg::Vec2d& point) const;
    /// Whether it is the same all over level ground at that height. Masks end with the world.
    [[nodiscard]] bool isEvenAt(float height, bool inWorld) const;
    void readMask() const;

private:
    friend class RuleRows;

    struct Patches {
        Fractal noise;
        float threshold;
        float softness;
    };

    Band height_;
    Band slope_;
    std::optional<Patches> patches_;
    std::shared_ptr<const Mask> mask_;
    bool ofShores_ = false;
};

/// A Rule along the rows of one grid.
class RuleRows {
public:
    explicit RuleRows(const Rule& rule) : rule_(rule) {}

    /// A quick test. If false, the rule takes nothing in the current row.
    [[nodiscard]] bool mayApply(const SiteRows& sites) const;
    void take(SiteRows& sites, std::span<const float> room, std::span<float> shares);

private:
    const Rule& rule_;
    std::optional<FractalRows> patches_;
};

}  // namespace farshore::sources::worldfile
