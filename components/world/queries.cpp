#include "components/world/queries.hpp"

#include <cmath>
#include <stdexcept>
#include <tuple>

#include "components/world/answers.hpp"
#include "components/world/cellcache.hpp"
#include "components/world/checked.hpp"
#include "components/world/facet.hpp"

namespace farshore::world {
namespace {

constexpr int side = cellIntervals + 1;
constexpr double furthestSample = 1e9 * cellIntervals;

/// A sample's three strongest layers, which are those that are drawn: each is a weight over an id, in `shareBits`.
using Shares = std::uint64_t;
constexpr int keptShares = 3;
constexpr int idBits = 10;
constexpr int shareBits = idBits + 8;
static_assert(maxLayers == 1 << idBits);

struct Place {
    core::Tile cell;
    Facet facet;
};

Place placeOf(const osg::Vec2d& point, double spacing) {
    const double x = point.x() / spacing;
    const double y = point.y() / spacing;
    if (!(std::abs(x) < furthestSample && std::abs(y) < furthestSample)) {
        throw std::invalid_argument("a point on the ground must be within 1e9 cells of the origin");
    }
    const auto below = [](double value) {
        const auto whole = static_cast<std::int64_t>(value);
        return whole - (value < static_cast<double>(whole));
    };
    const std::int64_t column = below(x);
    const std::int64_t row = below(y);
    const auto within = [](std::int64_t sample) { return static_cast<int>(sample & (cellIntervals - 1)); };
    const auto cell = [&](std::int64_t sample) { return static_cast<int>((sample - within(sample)) / cellIntervals); };
    return {{0, cell(column), cell(row)},
            {side, within(column), within(row), x - static_cast<double>(column), y - static_cast<double>(row)}};
}

std::vector<Shares> sharesOf(const Ground& ground) {
    std::vector<Shares> samples(side * side);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        std::array<Shares, keptShares> strongest{};
        for (const LayerWeights& layer : ground.layers) {
            Shares share = Shares{layer.weights[i]} << idBits | layer.layer % maxLayers;
            for (Shares& kept : strongest) {
                if (share >> idBits > kept >> idBits) std::swap(share, kept);
            }
        }
        for (const Shares share : strongest) samples[i] = samples[i] << shareBits | share;
    }
    return samples;
}

LayerId strongestOf(const std::array<Shares, 3>& corners, const std::array<double, 3>& weights) {
    const auto forEachShare = [&](auto visit) {
        for (int corner = 0; corner < 3; ++corner) {
            for (int rank = 0; rank < keptShares; ++rank) {
                const Shares share = corners[corner] >> rank * shareBits;
                visit(static_cast<LayerId>(share % maxLayers), weights[corner] * (share >> idBits & 255));
            }
        }
    };
    LayerId strongest = 0;
    double most = 0;
    forEachShare([&](LayerId layer, double own) {
        if (own == 0) return;
        double sum = 0;
        forEachShare([&](LayerId other, double weight) { sum += other == layer ? weight : 0; });
        if (sum > most || (sum == most && layer < strongest)) std::tie(strongest, most) = std::pair(layer, sum);
    });
    return strongest;
}

}  // namespace

struct Queries::Inner {
    explicit Inner(std::shared_ptr<const WorldSource> worldSource)
        : source(std::move(worldSource)),
          cellSize(source->info().cellSize),
          spacing(cellSize / cellIntervals),
          subscription(source->subscribe([this](const core::Rect& area) { drop(area); })) {}

    [[nodiscard]] core::Grid gridOf(const core::Tile& cell) const { return {cell.area(cellSize).min, spacing, side}; }

    std::array<float, 3> heightsAt(const Place& place) {
        return heights.get(place.cell, place.facet.corners, [&] { return heightsIn(*source, gridOf(place.cell)); });
    }

    void drop(const core::Rect& area) {
        const core::Rect touched = area.grown(spacing / 2);  // A sample on an edge is in both cells.
        const core::Tile first = core::Tile::under(touched.min / cellSize, 0);
        const core::Tile last = core::Tile::under(touched.max / cellSize, 0);
        heights.drop(first, last);
        layers.drop(first, last);
        holes.drop(first, last);
    }

    std::shared_ptr<const WorldSource> source;
    double cellSize;
    double spacing;
    CellCache<float, 16> heights;      // At most 1,024 cells of 17 kB.
    CellCache<Shares, 8> layers;       // At most 256 of 34 kB.
    CellCache<std::uint8_t, 8> holes;  // At most 256 of 4 kB.
    Subscription subscription;         ///< Last, so that it ends first.
};

Queries::Queries(std::shared_ptr<const WorldSource> source)
    : inner_(std::make_unique<Inner>(checked(std::move(source)))) {}

Queries::~Queries() = default;

double Queries::heightAt(const osg::Vec2d& point) const {
    const Place place = placeOf(point, inner_->spacing);
    return place.facet.height(inner_->heightsAt(place));
}

osg::Vec3d Queries::normalAt(const osg::Vec2d& point) const {
    const Place place = placeOf(point, inner_->spacing);
    return place.facet.normal(inner_->heightsAt(place), inner_->spacing);
}

LayerId Queries::layerAt(const osg::Vec2d& point) const {
    const Place place = placeOf(point, inner_->spacing);
    const auto read = [&] { return sharesOf(groundIn(*inner_->source, inner_->gridOf(place.cell))); };
    return strongestOf(inner_->layers.get(place.cell, place.facet.corners, read), place.facet.weights());
}

bool Queries::isHoleAt(const osg::Vec2d& point) const {
    const Place place = placeOf(point, inner_->spacing);
    const auto read = [&] {
        const core::Grid corners{inner_->gridOf(place.cell).origin, inner_->spacing, side + 1};
        std::vector<std::uint8_t> holes = holesIn(*inner_->source, quadsOf(corners));
        holes.resize(std::size_t{side} * side);
        return holes;
    };
    return inner_->holes.get(place.cell, place.facet.corners, read).front() != 0;
}

void Queries::invalidate(const core::Rect& area) {
    if (area.min.isNaN() || area.max.isNaN()) throw std::invalid_argument("an area's corners must be numbers");
    inner_->drop(area);
}

}  // namespace farshore::world
