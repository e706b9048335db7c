#include "components/sources/canopy/placed.hpp"

#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "components/core/channels.hpp"
#include "components/sources/canopy/silhouette.hpp"

namespace farshore::sources::canopy {
namespace {

constexpr std::size_t maxModels = 32;
/// A model or a size with fewer objects than this makes no crowd.
constexpr std::size_t leastCopies = 8;
/// The finest squares' width, in typical radii. Much less would show single objects, and much more would blur edges.
constexpr float squareRadii = 3;
/// Objects larger than this many typical radii are drawn far beyond where the canopy starts.
constexpr float largestRadii = 4;

/// A model at a scale of 1.
struct Kind {
    Silhouette silhouette;
    float radius = 0;
    float spread = 0;
};

/// By model id. Those that do not count hide nothing.
std::vector<Kind> commonKinds(std::span<const Placed::Object> objects, const Placed::ReadModel& readModel) {
    std::vector<std::size_t> copies;
    for (const Placed::Object& object : objects) {
        if (object.model >= copies.size()) copies.resize(object.model + 1UZ);
        ++copies[object.model];
    }
    std::vector<world::ModelId> ids(copies.size());
    std::iota(ids.begin(), ids.end(), 0);
    std::ranges::stable_sort(ids, std::greater(), [&](world::ModelId id) { return copies[id]; });
    ids.resize(std::min(ids.size(), maxModels));

    std::vector<Kind> kinds(copies.size());
    for (const world::ModelId id : ids) {
        if (copies[id] < leastCopies) break;
        const std::shared_ptr<const world::Model> model = readModel(id);
        kinds[id] = {silhouetteOf(*model), model->radius(), spreadOf(*model)};
    }
    return kinds;
}

/// The mean by how much each hides, without the few giants that would outweigh a forest.
float typicalRadius(std::span<const Placed::Object> objects, std::span<const Kind> kinds) {
    struct Sum {
        std::size_t count = 0;
        double area = 0;
        double radii = 0;
    };
    std::map<int, Sum> octaves;
    for (const Placed::Object& object : objects) {
        const Kind& kind = kinds[object.model];
        const double area = kind.silhouette.area * object.scale * object.scale;
        if (area <= 0) continue;
        Sum& sum = octaves[std::ilogb(kind.radius * object.scale)];
        sum = {sum.count + 1, sum.area + area, sum.radii + area * kind.radius * object.scale};
    }
    Sum all;
    for (const auto& [octave, sum] : octaves) {
        if (sum.count >= leastCopies) all = {all.count + sum.count, all.area + sum.area, all.radii + sum.radii};
    }
    return all.count > 0 ? static_cast<float>(all.radii / all.area) : 0;
}

/// The objects in one square, added up as if none overlapped.
struct Stand {
    Square square = 0;
    Cover sum;
    float largest = 0;  ///< The most that one of them hides.
};

std::vector<Stand> standsOf(std::vector<Placed::Object> objects, std::span<const Kind> kinds, float radius) {
    struct Entry {
        Square square;
        world::ModelId model;
        float scale;
    };
    const float squareSize = radius * squareRadii;
    std::vector<Entry> entries;
    entries.reserve(objects.size());
    for (const auto& [point, model, scale] : objects) {
        if (kinds[model].silhouette.area <= 0 || kinds[model].radius * scale > radius * largestRadii) continue;
        entries.push_back({squareAt(point, squareSize), model, scale / squareSize});
    }
    objects = std::vector<Placed::Object>();  // There may be millions, and the stands need the room.
    sortBySquare(entries);

    std::vector<Stand> stands;
    stands.reserve(entries.size());
    for (const auto& [square, model, scale] : entries) {
        if (stands.empty() || stands.back().square != square) stands.push_back({square});
        const Kind& kind = kinds[model];
        const float hidden = kind.silhouette.area * scale * scale;
        const float cleared = std::numbers::pi_v<float> * kind.spread * scale * kind.spread * scale;
        Stand& stand = stands.back();
        stand = {square, stand.sum + Cover{osg::Vec4f(kind.silhouette.color, 1) * hidden, cleared},
                 std::max(stand.largest, hidden)};
    }
    return stands;
}

/// A stand fades unless it and the eight round it hide several times what its largest object does.
std::vector<Pyramid::Node> crowdsOf(std::span<const Stand> stands) {
    constexpr float alone = 1.5F;
    constexpr float crowded = 5;
    std::vector<Pyramid::Node> nodes;
    nodes.reserve(stands.size());
    std::array<std::size_t, 3> firstInRow{};
    for (const auto& [square, sum, largest] : stands) {
        float around = 0;
        for (Square middle = square - nextRow; std::size_t& first : firstInRow) {
            while (first < stands.size() && stands[first].square < middle - 1) ++first;
            for (std::size_t i = first; i < stands.size() && stands[i].square <= middle + 1; ++i) {
                around += stands[i].sum.paint.w();
            }
            middle += nextRow;
        }
        if (around <= largest * alone || largest <= 0) continue;
        const auto overlapped = [](float total) { return -std::expm1(-total); };  // At random.
        const Cover cover{sum.paint / sum.paint.w() * overlapped(sum.paint.w()), overlapped(sum.cleared)};
        nodes.push_back({square, cover * core::smoothstep(alone, crowded, around / largest)});
    }
    return nodes;
}

}  // namespace

Placed::Placed(std::vector<Object> objects, ReadModel readModel)
    : readModel_(std::move(readModel)), objects_(std::move(objects)) {}

const Placed::Summary& Placed::summary() const {
    std::call_once(summed_, [this] {
        summary_ = summarise();
        objects_ = std::vector<Object>();
    });
    return summary_;
}

Placed::Summary Placed::summarise() const {
    const std::vector<Kind> kinds = commonKinds(objects_, readModel_);
    const float radius = typicalRadius(objects_, kinds);
    if (radius <= 0) return {};
    std::vector<Pyramid::Node> nodes = crowdsOf(standsOf(std::move(objects_), kinds, radius));
    osg::Vec4d sum;
    for (const Pyramid::Node& node : nodes) sum += node.cover.paint;
    if (sum.w() <= 0) return {};
    const double squareSize = radius * squareRadii;
    return {radius, sum.w() * squareSize * squareSize, osg::Vec3d(sum.x(), sum.y(), sum.z()) / sum.w(),
            Pyramid(std::move(nodes), squareSize)};
}

void Placed::paint(const core::Grid& grid, world::Ground& ground) const {
    const Summary& all = summary();
    const std::vector<Cover> covers = all.pyramid.sample(grid);
    if (covers.empty()) return;
    ground.canopy.resize(covers.size(), core::toRgba(all.color, 0));
    ground.canopyRadius = all.radius;
    for (std::size_t i = 0; i < covers.size(); ++i) {
        const auto& [paint, cleared] = covers[i];
        if (!covers[i].shows() || paint.w() <= 0) continue;
        core::Rgba& pixel = ground.canopy[i];
        const float others = static_cast<float>(pixel.a) * (1 - cleared) * (1.0F / 255);
        const osg::Vec3f sum = core::channels(pixel) * others + osg::Vec3f(paint.x(), paint.y(), paint.z());
        pixel = core::toRgba(sum * (1 / (others + paint.w())), others + (1 - others) * paint.w());
    }
}

}  // namespace farshore::sources::canopy
