#include "components/sources/worldfile/rule.hpp"

#include <cmath>

#include "components/sources/procedural/builtin.hpp"
#include "components/sources/worldfile/imagemask.hpp"
#include "components/sources/worldfile/shoremask.hpp"

namespace farshore::sources::worldfile {
namespace {

/// The value that noise exceeds over the share `cover` of the ground: `softStep` solved for its distance.
float thresholdFor(double cover) {
    return static_cast<float>(2 * std::sin(std::asin(1 - 2 * cover) / 3)) * deviationsInStep;
}

}  // namespace

Rule::Rule(const RuleDescription& description, const Land& land, const core::Log& log)
    : height_(Band::ofHeights(description, land)), slope_(Band::ofSlopes(description)) {
    if (const auto& patches = description.patches) {
        // Wide patches would have wide edges if their softness were a fixed share of the noise.
        const double softness = std::max(description.blend * 0.8 / std::cbrt(patches->size), 0.001);
        patches_.emplace(Patches{Fractal({patches->size, 0.55F, 0.55F}, description.seed), thresholdFor(patches->cover),
                                 static_cast<float>(softness)});
    }
    ofShores_ = description.mask && description.mask->builtin == ShoreMask::name;
    if (ofShores_) {
        mask_ = std::make_shared<ShoreMask>(land.heights);
    } else if (const auto& mask = description.mask) {
        mask_ = mask->builtin.empty() ? std::make_shared<ImageMask>(*mask, land.heights.extent().area, log)
                                      : procedural::makeMask(mask->builtin);
    }
}

bool Rule::mayApply(Site& site) const {
    if (!height_.reach().contains(site.height())) return false;
    return slope_.holdsAll({0, 90}) || slope_.reach().contains(site.slopeDegrees());
}

float Rule::rangesAt(Site& site) const {
    const float ofSlope = slope_.holdsAll({0, 90}) ? 1 : slope_.shareOf(site.slopeDegrees(), site);
    return ofSlope > 0 ? ofSlope * height_.shareOf(site.height(), site) : 0;
}

float Rule::thinningAt(const osg::Vec2d& point) const {
    const float ofMask = mask_ ? mask_->at(point, 0) : 1;
    if (!patches_ || ofMask == 0) return ofMask;
    const auto& [noise, threshold, softness] = *patches_;
    return ofMask * softStep(noise.at(point, threshold - softness, threshold + softness) - threshold, softness);
}

bool Rule::isEvenAt(float height, bool inWorld) const {
    if (mask_ && !inWorld) return true;
    if (!height_.reach().contains(height) || !slope_.reach().contains(0)) return true;
    return height_.holdsAll({height, height}) && !patches_ && !mask_;
}

void Rule::readMask() const {
    if (mask_) static_cast<void>(mask_->at({}, 0));
}

bool RuleRows::mayApply(const SiteRows& sites) const {
    if (rule_.ofShores_ && !sites.beds()) return false;
    return rule_.height_.reach().overlaps(sites.height().bounds) &&
           rule_.slope_.reach().overlaps(sites.slopeDegrees().bounds);
}

void RuleRows::take(SiteRows& sites, std::span<const float> room, std::span<float> shares) {
    std::ranges::fill(shares, 1);
    rule_.height_.apply(sites.height(), sites, shares);
    rule_.slope_.apply(sites.slopeDegrees(), sites, shares);
    for (std::size_t x = 0; x < shares.size(); ++x) shares[x] = std::min(shares[x], room[x]);

    const core::Grid& grid = sites.grid();
    if (rule_.patches_) {
        if (!patches_) patches_.emplace(rule_.patches_->noise, grid);
        const std::span<const float> noise = patches_->row(sites.row());
        const float threshold = rule_.patches_->threshold;
        const float softness = std::hypot(rule_.patches_->softness, deviationsInStep * patches_->hiddenDeviation());
        for (std::size_t x = 0; x < shares.size(); ++x) shares[x] *= softStep(noise[x] - threshold, softness);
    }
    if (const auto* image = dynamic_cast<const ImageMask*>(rule_.mask_.get())) {
        image->thin(grid.point(0, sites.row()), grid.spacing, shares);
    } else if (const Beds* beds = sites.beds(); beds && rule_.ofShores_) {
        for (int x = 0; x < grid.side; ++x) {
            if (shares[x] > 0)
                shares[x] *= beds->shoreAt(grid.point(x, sites.row()), sites.height().values[x], grid.spacing);
        }
    } else if (rule_.mask_) {
        for (int x = 0; x < grid.side; ++x) {
            if (shares[x] > 0) shares[x] *= rule_.mask_->at(grid.point(x, sites.row()), grid.spacing);
        }
    }
}

}  // namespace farshore::sources::worldfile
