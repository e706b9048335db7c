#include "components/sources/worldfile/scatter.hpp"

#include <cmath>
#include <numbers>

#include "components/core/random.hpp"
#include "components/sources/canopy/silhouette.hpp"

namespace farshore::sources::worldfile {
namespace {

constexpr unsigned tileSide = 32;
constexpr unsigned tilePlots = tileSide * tileSide;
/// A tree's branches may overhang a roof, but not its trunk.
constexpr float clearShareOfSpread = 0.5F;

/// A different order of the numbers below `tilePlots` for each key. Every step can be undone, so none comes twice.
unsigned shuffled(unsigned rank, std::uint64_t key) {
    for (int round = 0; round < 3; ++round, key >>= 20) {
        rank = (rank + static_cast<unsigned>(key)) * (static_cast<unsigned>(key >> 10) | 1) % tilePlots;
        rank ^= rank / tileSide;
    }
    return rank;
}

/// The sea's surface, unless the scatter's own range of heights starts below it.
float floorFor(const RuleDescription& rule, const Land& land) {
    const bool wades = !land.seaLevel || (rule.height && rule.height->low < *land.seaLevel);
    return static_cast<float>(wades ? -maxMetres : *land.seaLevel);
}

/// Inside out if there is none.
core::Rect overlapOf(const core::Rect& a, const core::Rect& b) {
    return {{std::max(a.min.x(), b.min.x()), std::max(a.min.y(), b.min.y())},
            {std::min(a.max.x(), b.max.x()), std::min(a.max.y(), b.max.y())}};
}

double squareMetres(const core::Rect& area) {
    return std::max(0.0, area.size().x()) * std::max(0.0, area.size().y());
}

osg::Quat leaning(const osg::Vec2f& gradient) {
    osg::Quat lean;
    lean.makeRotate(osg::Z_AXIS, osg::Vec3f(-gradient, 1));
    return lean;
}

}  // namespace

struct Scatter::Tile {
    std::int64_t firstColumn;
    std::int64_t firstRow;
    std::uint64_t key;
    world::ObjectQuery query;
    Placements::Footprints footprints;
};

Scatter::Scatter(const ScatterDescription& description, std::vector<world::ModelId> models,
                 const Surroundings& surroundings, const core::Log& log)
    : around_(surroundings),
      habitat_{Rule(description.rule, around_.land, log), description.on, floorFor(description.rule, around_.land)},
      models_(std::move(models)),
      plotMetres_(std::min(100 / std::sqrt(description.perHectare), maxMetres)),
      scale_(description.scale),
      alignToSlope_(static_cast<float>(description.alignToSlope)),
      groundcover_(description.groundcover),
      contactFoam_(description.contactFoam),
      sway_(description.sway),
      seed_(description.rule.seed) {
    const Bounds own = habitat_.rule.heightReach();
    const Bounds ofLayers = around_.layers.heightReach(habitat_.on);
    heights_ = {std::max({own.low, ofLayers.low, habitat_.floor}), std::min(own.high, ofLayers.high)};
}

const Canopy& Scatter::canopy() const {
    std::call_once(measured_, [this] {
        float area = 0;
        Canopy sum;
        for (const world::ModelId id : models_) {
            const Models::Loaded& loaded = around_.models.get(id);
            const canopy::Silhouette silhouette = canopy::silhouetteOf(*loaded.model);
            area += silhouette.area;
            sum.color += silhouette.color * silhouette.area;
            sum.radius += loaded.radius * silhouette.area;
        }
        if (area <= 0) return;
        const auto [low, high] = scale_;
        const double meanArea = area / static_cast<double>(models_.size()) * (low * low + low * high + high * high) / 3;
        const double open = std::exp(-meanArea / (plotMetres_ * plotMetres_));  // Crowns overlap at random.
        canopy_ = {static_cast<float>(1 - open), sum.color / area, sum.radius / area * scaleAt(tilePlots / 2.0F)};
    });
    return canopy_;
}

float Scatter::scaleAt(float rank) const {
    return static_cast<float>(scale_.high - (scale_.high - scale_.low) * rank / tilePlots);
}

std::vector<Scatter::Kind> Scatter::kindsFor(float minRadius) const {
    std::vector<Kind> kinds;
    for (const world::ModelId id : models_) {
        const Models::Loaded& loaded = around_.models.get(id);
        unsigned ranks = 0;
        for (unsigned step = tilePlots; step > 0; step /= 2) {
            const unsigned more = ranks + step;
            if (more <= tilePlots && loaded.radius * scaleAt(static_cast<float>(more - 1)) >= minRadius) ranks = more;
        }
        const float sway = sway_.value_or(loaded.sway.value_or(groundcover_ ? 1 : 0));
        kinds.push_back({id, loaded.radius, loaded.spread, sway, ranks});
    }
    return kinds;
}

core::Rect Scatter::clipped(const core::Rect& area) const {
    return overlapOf(area, around_.land.heights.extent().area);
}

double Scatter::candidates(const world::ObjectQuery& query) const {
    const double plots = squareMetres(clipped(query.area)) / (plotMetres_ * plotMetres_);
    if (plots <= 0 || (query.onlyContactFoam && !contactFoam_)) return 0;
    double ranks = 0;
    for (const Kind& kind : kindsFor(query.minRadius)) ranks += kind.ranks;
    return plots * ranks / tilePlots / static_cast<double>(models_.size());
}

double Scatter::survival(const core::Rect& area) const {
    constexpr int side = 16;
    constexpr double allowance = 1.0 / 64;  // For what lies between the samples.
    const core::Rect within = clipped(area);
    double sum = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            Site site(around_.land, within.min + osg::componentMultiply(within.size(), {x + 0.5, y + 0.5}) / side);
            sum += shareAt(site, 0);
        }
    }
    return std::min(1.0, sum / (side * side) + allowance);
}

/// 0 if it is no more than `least`.
float Scatter::shareAt(Site& site, float least) const {
    float share = habitat_.rule.thinningAt(site.point());
    if (share > least) share *= around_.layers.shareAt(site, habitat_.on);
    if (share > least) share *= site.height() > habitat_.floor ? habitat_.rule.rangesAt(site) : 0;
    if (share <= least) return 0;
    return habitat_.rule.isOfShores() || !around_.land.heights.isWet(site.point(), site.height()) ? share : 0;
}

/// Rules out open sea and the like from a few heights. What lies between them is allowed for.
bool Scatter::mayBeInHabitat(const core::Rect& area) const {
    const HeightField& field = around_.land.heights;
    const double dataSpacing = field.extent().sampleSpacing;
    const auto intervals = static_cast<int>(std::clamp(std::ceil(area.size().x() / dataSpacing), 2.0, 8.0));
    const core::Grid probes{area.min, area.size().x() / intervals, intervals + 1};
    const auto unseen = static_cast<float>(std::max(0.0, probes.spacing - dataSpacing) / 2);
    Bounds seen{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
    for (int y = 0; y < probes.side; ++y) {
        for (int x = 0; x < probes.side; ++x) {
            const float height = field.at(probes.point(x, y));
            seen = {std::min(seen.low, height), std::max(seen.high, height)};
            const float margin = seen.high - seen.low + unseen;
            if (heights_.overlaps({seen.low - margin, seen.high + margin})) return true;
        }
    }
    return false;
}

void Scatter::tryCandidate(const Tile& tile, const Kind& kind, unsigned rank,
                           std::vector<world::Object>& objects) const {
    const unsigned plot = shuffled(rank, tile.key);
    const std::int64_t column = tile.firstColumn + plot % tileSide;
    const std::int64_t row = tile.firstRow + plot / tileSide;
    const world::ObjectId id = core::hash(column, row, seed_);
    core::Random random(id);
    const osg::Vec2d inPlot{random.unit(), random.unit()};
    const osg::Vec2d point = (osg::Vec2d(static_cast<double>(column), static_cast<double>(row)) + inPlot) * plotMetres_;
    if (!tile.query.area.contains(point)) return;
    const float scale = scaleAt(static_cast<float>(rank) + random.unit());
    if (kind.radius * scale < tile.query.minRadius) return;

    Site site(around_.land, point);
    if (shareAt(site, random.unit()) == 0) return;
    const float clearance = kind.spread * scale * clearShareOfSpread;
    if (groundcover_ ? tile.footprints.standOn(point) : tile.footprints.touch(point, clearance)) return;

    const float halfTurn = random.unit() * std::numbers::pi_v<float>;
    osg::Quat rotation(0, 0, std::sin(halfTurn), std::cos(halfTurn));
    if (alignToSlope_ > 0) rotation *= leaning(site.gradient() * alignToSlope_);
    objects.push_back({id, kind.model, {point, site.height()}, rotation, scale, {}, kind.sway, contactFoam_});
}

bool Scatter::find(const world::ObjectQuery& query, std::vector<world::Object>& objects) const {
    if (candidates(query) == 0) return true;
    const core::Rect area = clipped(query.area);
    const std::vector<Kind> kinds = kindsFor(query.minRadius);
    const auto kindCount = static_cast<unsigned>(kinds.size());
    const float widest = std::ranges::max(kinds, {}, &Kind::spread).spread * scaleAt(0);
    const double tileMetres = plotMetres_ * tileSide;
    const auto tileAt = [&](double metres) { return static_cast<std::int64_t>(std::floor(metres / tileMetres)); };
    for (std::int64_t y = tileAt(area.min.y()); y <= tileAt(area.max.y()); ++y) {
        for (std::int64_t x = tileAt(area.min.x()); x <= tileAt(area.max.x()); ++x) {
            const osg::Vec2d corner = osg::Vec2d(static_cast<double>(x), static_cast<double>(y)) * tileMetres;
            const core::Rect tileArea{corner, corner + osg::Vec2d(tileMetres, tileMetres)};
            if (!mayBeInHabitat(tileArea)) continue;
            const Tile tile{x * tileSide,
                            y * tileSide,
                            core::hash(x, y, ~seed_),
                            {area, query.minRadius},
                            around_.placements.footprints(overlapOf(tileArea, area), widest)};
            for (unsigned kind = 0; kind < kindCount; ++kind) {
                const auto first = static_cast<unsigned>((kind + tile.key / 2) % kindCount);
                for (unsigned rank = first; rank < kinds[kind].ranks; rank += kindCount) {
                    tryCandidate(tile, kinds[kind], rank, objects);
                }
            }
            if (objects.size() > query.limit) return false;
        }
    }
    return true;
}

}  // namespace farshore::sources::worldfile
