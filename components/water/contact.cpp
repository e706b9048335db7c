#include "components/water/contact.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include <osg/Matrixd>
#include <osg/Vec2i>

namespace farshore::water {
namespace {

constexpr int side = Contacts::blocks * Contacts::intervals;
constexpr int blockSide = Contacts::intervals + 1;
constexpr int mostReach = 48;  // In points.

using Block = std::array<std::uint8_t, (blockSide * blockSide + 3) / 4 * 4UZ>;

/// Visits the two ends of each line along which a level plane cuts an object.
template <class Visit>
void slice(const world::Object& object, const world::Model& model, double level, Visit visit) {
    const osg::Matrixd toWorld = osg::Matrixd::scale(osg::Vec3d(1, 1, 1) * object.scale) *
                                 osg::Matrixd::rotate(object.rotation) *
                                 osg::Matrixd::translate(object.position - osg::Vec3d(0, 0, level));
    if (std::abs((osg::Vec3d(model.bound.center()) * toWorld).z()) > model.bound.radius() * object.scale) return;
    for (const world::Part* part : model.coveringParts()) {
        std::vector<osg::Vec3d> corners;
        corners.reserve(part->vertices.size());
        for (const world::Vertex& vertex : part->vertices) corners.push_back(osg::Vec3d(vertex.position) * toWorld);
        for (std::size_t first = 0; first + 2 < part->indices.size(); first += 3) {
            std::array<osg::Vec2d, 2> ends;
            std::size_t found = 0;
            for (std::size_t i = 0; i < 3; ++i) {
                const osg::Vec3d& from = corners[part->indices[first + i]];
                const osg::Vec3d& to = corners[part->indices[first + (i + 1) % 3]];
                if ((from.z() > 0) == (to.z() > 0)) continue;
                const osg::Vec3d cut = from + (to - from) * (from.z() / (from.z() - to.z()));
                ends.at(found++) = {cut.x(), cut.y()};
            }
            if (found == 2) visit(ends[0], ends[1]);
        }
    }
}

/// The points of the square's lattice that are nearest to where objects meet the water, each once.
std::vector<osg::Vec2i> waterlinesOf(const core::Rect& square, std::span<const world::Object> objects,
                                     const world::WorldSource& source, const world::Waters& waters) {
    const double perUnit = side / square.size().x();
    std::vector<osg::Vec2i> points;
    const auto trace = [&](const osg::Vec2d& from, const osg::Vec2d& to) {
        const int steps = static_cast<int>(std::min((to - from).length() * perUnit, 16.0 * side)) + 1;
        for (int i = 0; i <= steps; ++i) {
            const osg::Vec2d point = from + (to - from) * i / steps;
            if (!square.contains(point)) continue;
            const osg::Vec2d place = (point - square.min) * perUnit;
            points.emplace_back(std::lround(place.x()), std::lround(place.y()));
        }
    };
    for (const world::Object& object : objects) {
        const auto still = waters.at({object.position.x(), object.position.y()});
        if (still) slice(object, *source.readModel(object.model), still->level, trace);
    }
    std::ranges::sort(points, std::less{});
    points.erase(std::ranges::unique(points).begin(), points.end());
    return points;
}

/// The distances round one point.
struct Cone {
    explicit Cone(double spacingMetres)
        : reach(static_cast<int>(std::min<double>(std::ceil(Contacts::reachMetres / spacingMetres), mostReach))) {
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const double points = std::hypot(x, y);
                const double share = points > reach ? 1 : points * spacingMetres / Contacts::reachMetres;
                bytes.push_back(core::toByte(static_cast<float>(share)));
            }
        }
    }

    /// `centre` is from the block's first point.
    void lower(Block& block, const osg::Vec2i& centre) const {
        const int west = std::max(0, centre.x() - reach);
        const int east = std::min(blockSide, centre.x() + reach + 1);
        for (int y = std::max(0, centre.y() - reach); y < std::min(blockSide, centre.y() + reach + 1); ++y) {
            const int offset = (y - centre.y() + reach) * (2 * reach + 1) + reach - centre.x();
            for (int x = west; x < east; ++x)
                block[y * blockSide + x] = std::min(block[y * blockSide + x], bytes[offset + x]);
        }
    }

    int reach;
    std::vector<std::uint8_t> bytes;
};

}  // namespace

std::vector<std::uint32_t> captureContacts(const core::Rect& square, std::span<const world::Object> objects,
                                           const world::WorldSource& source, const world::Waters& waters) {
    const std::vector<osg::Vec2i> points = waterlinesOf(square, objects, source, waters);
    if (points.empty()) return {};

    const Cone cone(square.size().x() / side / source.info().unitsPerMetre);
    constexpr std::uint32_t blockWords = sizeof(Block) / 4;
    constexpr std::uint32_t tableWords = Contacts::blocks * Contacts::blocks;
    std::vector<std::uint32_t> words(tableWords);
    std::vector<Block> blocks;
    const auto blockOf = [](int point) { return std::clamp(point / Contacts::intervals, 0, Contacts::blocks - 1); };
    for (const osg::Vec2i& point : points) {
        for (int row = blockOf(point.y() - cone.reach); row <= blockOf(point.y() + cone.reach); ++row) {
            for (int column = blockOf(point.x() - cone.reach); column <= blockOf(point.x() + cone.reach); ++column) {
                std::uint32_t& start = words[row * Contacts::blocks + column];
                if (start == 0) {
                    start = tableWords + blockWords * static_cast<std::uint32_t>(blocks.size());
                    blocks.emplace_back().fill(255);
                }
                cone.lower(blocks[(start - tableWords) / blockWords],
                           point - osg::Vec2i(column, row) * Contacts::intervals);
            }
        }
    }
    words.resize(tableWords + blockWords * blocks.size());
    std::memcpy(&words[tableWords], blocks.data(), sizeof(Block) * blocks.size());
    return words;
}

}  // namespace farshore::water
