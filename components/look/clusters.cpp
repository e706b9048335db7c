#include "components/look/clusters.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "components/core/random.hpp"
#include "components/look/day.hpp"

namespace farshore::look {
namespace {

// As in look/lamps.glsl.
enum Binding { Lamps = 3, Lists };
constexpr int lampCountLocation = 3;
constexpr double firstSliceMetres = 2;
constexpr double slicesPerOctave = 4;
/// Of a lamp and a cluster that it touches. It bounds a frame's work: past it, the lamps that are further away are
/// dropped.
constexpr std::size_t mostPairs = 1 << 20;
constexpr int clusterCount = Clusters::columns * Clusters::rows * Clusters::slices;

/// The first and the last cluster along each axis.
struct Span {
    std::array<int, 3> first;
    std::array<int, 3> last;

    [[nodiscard]] std::size_t count() const {
        return 1UZ * (last[0] - first[0] + 1) * (last[1] - first[1] + 1) * (last[2] - first[2] + 1);
    }

    template <class Visit>
    void forEach(Visit visit) const {
        for (int z = first[2]; z <= last[2]; ++z) {
            for (int y = first[1]; y <= last[1]; ++y) {
                for (int x = first[0]; x <= last[0]; ++x) visit((z * Clusters::rows + y) * Clusters::columns + x);
            }
        }
    }
};

int cellOf(double place, int cells) {
    return static_cast<int>(std::clamp(place, 0.0, cells - 1.0));
}

/// The cells along one axis of the screen that a sphere touches. `axis` is 0 or 1.
std::pair<int, int> cellsOnScreen(const osg::Matrixd& toClip, int axis, int cells, const osg::Vec3d& centre,
                                  double radius) {
    const auto column = [&](int i) { return osg::Vec3d(toClip(0, i), toClip(1, i), toClip(2, i)); };
    const double along = column(axis) * centre + toClip(3, axis);
    const double w = column(3) * centre + toClip(3, 3);
    // The plane of all points at t on the screen touches the sphere where a t t - 2 b t + c = 0.
    const double a = w * w - radius * radius * column(3).length2();
    if (a <= 0 || w <= 0) return {0, cells - 1};
    const double b = along * w - radius * radius * (column(axis) * column(3));
    const double c = along * along - radius * radius * column(axis).length2();
    const double root = std::sqrt(std::max(b * b - a * c, 0.0));
    return {cellOf(((b - root) / a + 1) / 2 * cells, cells), cellOf(((b + root) / a + 1) / 2 * cells, cells)};
}

Span spanOf(const world::Lamp& lamp, const render::Viewpoint& viewpoint, double unitsPerMetre) {
    const auto [left, right] = cellsOnScreen(viewpoint.toClip, 0, Clusters::columns, lamp.position, lamp.radius);
    const auto [bottom, top] = cellsOnScreen(viewpoint.toClip, 1, Clusters::rows, lamp.position, lamp.radius);
    const auto slice = [&](double distance) {
        return cellOf(slicesPerOctave * std::log2(std::max(distance / (firstSliceMetres * unitsPerMetre), 1.0)),
                      Clusters::slices);
    };
    const double distance = lamp.position.length();
    return {{left, bottom, slice(distance - lamp.radius)}, {right, top, slice(distance + lamp.radius)}};
}

/// Leaves those in view, placed from the eye, the nearest first.
void keepNearest(std::vector<world::Lamp>& lamps, const render::Viewpoint& viewpoint) {
    for (world::Lamp& lamp : lamps) lamp.position -= viewpoint.eye;
    std::erase_if(lamps, [&](const world::Lamp& lamp) {
        return lamp.radius <= 0 || !viewpoint.sees(lamp.position, lamp.radius);
    });
    std::ranges::sort(lamps, {}, [](const world::Lamp& lamp) {
        return std::tuple(lamp.position.length2(), lamp.position.x(), lamp.position.y(), lamp.radius,
                          std::bit_cast<std::uint32_t>(lamp.color));
    });
    lamps.resize(std::min(lamps.size(), Clusters::mostLamps));
}

/// A cluster, near enough: all within `radius` of a stretch of one ray from the eye.
struct Capsule {
    Capsule(int cluster, const osg::Matrixd& fromClip, double unitsPerMetre) {
        const auto rayThrough = [&](double inCluster) {
            const int row = cluster / Clusters::columns % Clusters::rows;
            const osg::Vec3d onScreen((cluster % Clusters::columns + inCluster) * 2 / Clusters::columns - 1,
                                      (row + inCluster) * 2 / Clusters::rows - 1, 0.25);
            const osg::Vec3d point = onScreen * fromClip;
            return point / point.length();
        };
        const int slice = cluster / (Clusters::columns * Clusters::rows);
        const double start = firstSliceMetres * unitsPerMetre * std::exp2(slice / slicesPerOctave);
        ray = rayThrough(0.5);
        nearest = slice == 0 ? 0 : static_cast<float>(start);
        furthest = static_cast<float>(start * std::exp2(1 / slicesPerOctave));
        radius = static_cast<float>((rayThrough(0) - ray).length()) * furthest;
    }

    [[nodiscard]] float distanceTo(const osg::Vec3f& point) const {
        return std::max((point - ray * std::clamp(point * ray, nearest, furthest)).length() - radius, 0.0F);
    }

    osg::Vec3f ray;
    float nearest;
    float furthest;
    float radius;
};

/// It scatters lamps evenly, and stays the same as the eye moves.
std::uint32_t lotOf(const osg::Vec3f& inWorld) {
    const auto bits = [&](int axis) { return std::bit_cast<std::uint32_t>(inWorld[axis]); };
    return static_cast<std::uint32_t>(core::hash(bits(0), bits(1), bits(2)));
}

}  // namespace

Clusters::Clusters(std::vector<world::Lamp> lamps, const render::Viewpoint& viewpoint, double unitsPerMetre,
                   const settings::Settings& settings) {
    keepNearest(lamps, viewpoint);
    if (lamps.empty() || settings.shaders.maxLights == 0) return;

    std::vector<Span> spans;
    std::size_t pairs = 0;
    for (const world::Lamp& lamp : lamps) {
        const Span span = spanOf(lamp, viewpoint, unitsPerMetre);
        pairs += span.count();
        if (pairs > mostPairs) break;
        spans.push_back(span);
        const osg::Vec3f color = asLight(lamp.color, settings.look.lighting) * lamp.intensity;
        lamps_.push_back({lamp.position, 1 / lamp.radius, color, lotOf(lamp.position + viewpoint.eye)});
    }

    // Each entry is first its cluster's count, then the end of its list, and once that is filled its start.
    lists_.resize(clusterCount + 1);
    for (const Span& span : spans) span.forEach([&](int cluster) { ++lists_[cluster]; });
    const bool isCrowded = std::cmp_greater(std::ranges::max(lists_), settings.shaders.maxLights);
    std::inclusive_scan(lists_.begin(), lists_.end(), lists_.begin(), std::plus(), std::uint32_t{clusterCount + 1});
    lists_.resize(lists_.back());
    for (std::uint32_t lamp = 0; lamp < spans.size(); ++lamp) {
        spans[lamp].forEach([&](int cluster) { lists_[--lists_[cluster]] = lamp; });
    }
    if (isCrowded) thin(settings.shaders.maxLights, osg::Matrixd::inverse(viewpoint.toClip), unitsPerMetre);
}

void Clusters::thin(int most, const osg::Matrixd& fromClip, double unitsPerMetre) {
    std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> ranked;
    std::uint32_t end = lists_.front();
    for (int cluster = 0; cluster < clusterCount; ++cluster) {
        std::span<std::uint32_t> list(lists_.begin() + lists_[cluster], lists_.begin() + lists_[cluster + 1]);
        if (std::ssize(list) > most) {
            const Capsule capsule(cluster, fromClip, unitsPerMetre);
            int inside = 0;
            ranked.clear();
            for (const std::uint32_t index : list) {
                const Row& lamp = lamps_[index];
                const float distance = capsule.distanceTo(lamp.position);
                inside += distance == 0 ? 1 : 0;
                ranked.emplace_back(distance * lamp.perRadius, lamp.lot, index);
            }
            std::nth_element(ranked.begin(), ranked.begin() + most, ranked.end());
            const std::uint32_t sixteenthsMore = std::clamp(16 * (inside - most) / most, 0, 0xffff);
            list = list.first(most);
            for (int i = 0; i < most; ++i) list[i] = std::get<2>(ranked[i]) | sixteenthsMore << 16;
        }
        lists_[cluster] = end;
        for (const std::uint32_t lamp : list) lists_[end++] = lamp;
    }
    lists_[clusterCount] = end;
    lists_.resize(end);
}

std::string Clusters::define() {
    return fmt::format("CLUSTERS ivec3({}, {}, {})", columns, rows, slices);
}

void Clusters::bind(render::Gl& gl) const {
    gl.setUniform(lampCountLocation, static_cast<int>(lamps_.size()));
    if (lamps_.empty()) return;
    gl.streamStorage(Lamps, render::bytesOf(lamps_));
    gl.streamStorage(Lists, render::bytesOf(lists_));
}

}  // namespace farshore::look
