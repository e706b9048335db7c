#include "components/sources/worldfile/painter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "components/core/channels.hpp"

namespace farshore::sources::worldfile {
namespace {

using Row = std::vector<float>;

/// Variation fades out towards this depth under the sea, so that open sea floor is one plain colour.
constexpr float plainDepthMetres = 12;
constexpr float leastWeight = 0.5F / 255;

/// Without branches, so that the loops round it vectorise.
bool anyAbove(std::span<const float> values, float threshold) {
    int any = 0;
    for (const float value : values) any |= value > threshold ? 1 : 0;
    return any != 0;
}

void addScaled(Row& sum, std::span<const float> values, float factor) {
    for (std::size_t x = 0; x < sum.size(); ++x) sum[x] += values[x] * factor;
}

/// Red, green, blue and alpha from 0 to 1.
using Channels = std::array<Row, 4>;

void store(const Channels& channels, core::Rgba* pixels) {
    const auto& [red, green, blue, alpha] = channels;
    for (std::size_t x = 0, count = red.size(); x < count; ++x) {
        pixels[x] = {core::toByte(red[x]), core::toByte(green[x]), core::toByte(blue[x]), core::toByte(alpha[x])};
    }
}

/// All the scatters and one more canopy as one. The same in every chunk, so that neighbours match.
Canopy typicalCanopy(const std::deque<Scatter>& scatters, const Canopy& more = {}) {
    Canopy sum;
    float total = 0;
    const auto add = [&](const Canopy& canopy) {
        const float weight = canopy.cover * canopy.radius;  // From afar, tall things hide short ones.
        total += weight;
        sum.color += canopy.color * weight;
        sum.radius += canopy.radius * weight;
    };
    for (const Scatter& scatter : scatters) add(scatter.canopy());
    add(more);
    return total > 0 ? Canopy{0, sum.color / total, sum.radius / total} : Canopy();
}

class Painter {
public:
    Painter(const core::Grid& grid, const Land& land, const Layers& layers, const std::deque<Scatter>& scatters)
        : grid_(grid),
          land_(land),
          layers_(layers),
          scatters_(scatters),
          plainBelow_(static_cast<float>(land.seaLevel.value_or(-maxMetres)) - plainDepthMetres),
          sites_(land, grid),
          brightness_(layers.brightness, grid),
          ones_(grid.side, 1),
          shares_(grid.side) {
        for (const Rule& rule : layers.rules) paints_.push_back({RuleRows(rule), Row(grid.side)});
        for (const Scatter& scatter : scatters) habitats_.emplace_back(scatter.habitat().rule);
    }

    world::Ground paint() && {
        ground_.heights = sites_.allHeights();
        const bool even = isEven();
        for (int row = 0; row < (even ? 1 : grid_.side); ++row) {
            sites_.moveTo(row);
            paintLayers();
            paintVariation();
            paintCanopy();
        }
        for (std::size_t layer = 0; layer < paints_.size(); ++layer) {
            std::vector<std::uint8_t>& plane = paints_[layer].plane;
            if (plane.empty()) continue;
            if (even) plane.assign(plane.size(), plane.front());
            ground_.layers.push_back({static_cast<world::LayerId>(layer), std::move(plane)});
        }
        return std::move(ground_);
    }

private:
    struct Paint {
        RuleRows rule;
        Row weights;
        bool inRow = false;
        std::vector<std::uint8_t> plane;
    };

    /// Whether one row stands for all, as on the sea floor round the world.
    [[nodiscard]] bool isEven() const {
        const float height = ground_.heights.front();
        const bool inWorld = grid_.area().grown(2 * grid_.spacing + 1).overlaps(land_.heights.extent().area);
        const auto bare = [&](const Scatter& scatter) { return !inWorld || height <= scatter.habitat().floor; };
        return (height <= plainBelow_ || !anyAbove(layers_.variations, 0)) && std::ranges::all_of(scatters_, bare) &&
               std::ranges::all_of(layers_.rules, [&](const Rule& rule) { return rule.isEvenAt(height, inWorld); }) &&
               sites_.isLevel();
    }

    /// Where the current row goes in a plane, which stays empty until something is painted on it.
    template <class Value>
    Value* rowOf(std::vector<Value>& plane, Value blank) const {
        plane.resize(grid_.count(), blank);
        return &plane[grid_.index(0, sites_.row())];
    }

    /// From the top down, so that hidden layers cost nothing.
    void paintLayers() {
        Row& room = shares_ = ones_;
        bool anyRoom = true;
        for (std::size_t layer = paints_.size(); layer-- > 0;) {
            auto& [rule, weights, inRow, plane] = paints_[layer];
            inRow = anyRoom && rule.mayApply(sites_);
            if (!inRow) continue;
            rule.take(sites_, room, weights);
            inRow = anyAbove(weights, leastWeight);
            if (!inRow) continue;
            std::ranges::transform(weights, rowOf<std::uint8_t>(plane, 0), core::toByte);
            addScaled(room, weights, -1);
            anyRoom = anyAbove(room, leastWeight);
        }
    }

    void paintVariation() {
        const SiteRows::Measure& height = sites_.height();
        if (height.bounds.high <= plainBelow_) return;
        Row& strengths = shares_;
        std::ranges::fill(strengths, 0);
        for (std::size_t layer = 0; layer < paints_.size(); ++layer) {
            if (paints_[layer].inRow) addScaled(strengths, paints_[layer].weights, layers_.variations[layer]);
        }
        if (!anyAbove(strengths, 0)) return;
        const float halfFade = plainDepthMetres / 2;
        const float middle = plainBelow_ + halfFade;
        for (std::size_t x = 0; x < strengths.size(); ++x)
            strengths[x] *= softStep(height.values[x] - middle, halfFade);

        const std::span<const float> brightness = brightness_.row(sites_.row());
        const std::span<const float> warmth = sites_.raggedness().row(sites_.row());
        constexpr float ofBrightness = 0.1F;
        constexpr std::array ofWarmth{0.04F, 0.008F, -0.025F};
        channels_.fill(ones_);
        for (std::size_t channel = 0; channel < ofWarmth.size(); ++channel) {
            const float warming = ofWarmth[channel];
            for (std::size_t x = 0; x < strengths.size(); ++x) {
                channels_[channel][x] +=
                    strengths[x] * (brightness[x] * ofBrightness + warmth[x] * warming - meanDarkening);
            }
        }
        store(channels_, rowOf(ground_.tint, {}));
    }

    /// Fills `shares_` with how densely a scatter stands along the row. False if it is nowhere.
    bool findHabitat(const Habitat& habitat, RuleRows& rule) {
        const SiteRows::Measure& height = sites_.height();
        if (height.bounds.high <= habitat.floor || !rule.mayApply(sites_)) return false;
        const auto inRow = [&](world::LayerId layer) { return paints_[layer].inRow; };
        if (!habitat.on.empty() && std::ranges::none_of(habitat.on, inRow)) return false;

        onLayers_.assign(grid_.side, habitat.on.empty() ? 1 : 0);
        for (const world::LayerId layer : habitat.on) {
            if (inRow(layer)) addScaled(onLayers_, paints_[layer].weights, 1);
        }
        rule.take(sites_, ones_, shares_);
        for (std::size_t x = 0; x < shares_.size(); ++x) shares_[x] *= onLayers_[x];
        if (const float floor = habitat.floor; height.bounds.low <= floor) {
            for (std::size_t x = 0; x < shares_.size(); ++x) {
                shares_[x] *= softStep(height.values[x] - floor - 0.001F, std::max(height.blur[x], 0.001F));
            }
        }
        if (const Beds* beds = sites_.beds(); beds && !habitat.rule.isOfShores()) {
            for (int x = 0; x < grid_.side; ++x) {
                if (shares_[x] > 0 && beds->isWet(grid_.point(x, sites_.row()), height.values[x])) shares_[x] = 0;
            }
        }
        if (const core::Rect& area = land_.heights.extent().area; !area.contains(grid_.area())) {
            for (int x = 0; x < grid_.side; ++x) shares_[x] *= area.contains(grid_.point(x, sites_.row())) ? 1 : 0;
        }
        return anyAbove(shares_, leastWeight);
    }

    /// Bare ground gets the typical colour, so that filtering brings no black into a forest's edge.
    void startCanopyRow() {
        if (!typical_) typical_ = typicalCanopy(scatters_);
        constexpr float trace = 1e-5F;
        totalCover_.assign(grid_.side, trace);
        for (int channel = 0; channel < 3; ++channel)
            channels_[channel].assign(grid_.side, typical_->color[channel] * trace);
        channels_.back().assign(grid_.side, 0);
    }

    void paintCanopy() {
        Row& alpha = channels_.back();
        bool started = false;
        for (std::size_t i = 0; i < scatters_.size(); ++i) {
            if (!findHabitat(scatters_[i].habitat(), habitats_[i])) continue;
            if (!std::exchange(started, true)) startCanopyRow();
            const Canopy canopy = scatters_[i].canopy();
            addScaled(totalCover_, shares_, canopy.cover);
            for (int channel = 0; channel < 3; ++channel) {
                addScaled(channels_[channel], shares_, canopy.cover * canopy.color[channel]);
            }
            for (std::size_t x = 0; x < alpha.size(); ++x) alpha[x] += (1 - alpha[x]) * shares_[x] * canopy.cover;
        }
        if (!started || !anyAbove(alpha, leastWeight)) return;
        for (int channel = 0; channel < 3; ++channel) {
            std::ranges::transform(channels_[channel], totalCover_, channels_[channel].begin(), std::divides());
        }
        store(channels_, rowOf(ground_.canopy, core::toRgba(typical_->color, 0)));
    }

    core::Grid grid_;
    const Land& land_;
    const Layers& layers_;
    const std::deque<Scatter>& scatters_;
    float plainBelow_;

    SiteRows sites_;
    FractalRows brightness_;
    std::vector<Paint> paints_;
    std::vector<RuleRows> habitats_;
    std::optional<Canopy> typical_;

    const Row ones_;
    Row shares_;
    Row onLayers_;
    Row totalCover_;
    Channels channels_;
    world::Ground ground_;
};

}  // namespace

world::Ground paintGround(const core::Grid& grid, const Land& land, const Layers& layers,
                          const std::deque<Scatter>& scatters, const canopy::Placed& placed) {
    world::Ground ground = Painter(grid, land, layers, scatters).paint();
    placed.paint(grid, ground);
    if (ground.canopy.empty()) return ground;
    const osg::Vec2d size = land.heights.extent().area.size();
    const auto placedCover = static_cast<float>(std::min(placed.hiddenArea() / (size.x() * size.y()), 1.0));
    ground.canopyRadius = typicalCanopy(scatters, {.cover = placedCover, .radius = placed.radius()}).radius;
    return ground;
}

}  // namespace farshore::sources::worldfile
