#include "components/objects/patches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <meshoptimizer.h>

#include "components/core/random.hpp"

namespace farshore::objects {
namespace {

bool isClose(core::Rgba a, core::Rgba b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= 24;
}

core::Rgba colorAt(const core::Image& texture, const osg::Vec2f& uv) {
    const auto wrapped = [](float at, int side) {
        return std::min(static_cast<int>((at - std::floor(at)) * static_cast<float>(side)), side - 1);
    };
    return texture.at(wrapped(uv.x(), texture.width), wrapped(uv.y(), texture.height));
}

/// The representative of a union-find set.
std::uint32_t root(Indices& sets, std::uint32_t member) {
    while (sets[member] != member) member = sets[member] = sets[sets[member]];
    return member;
}

void join(Indices& sets, std::uint32_t a, std::uint32_t b) {
    const std::uint32_t joined = root(sets, a);
    sets[root(sets, b)] = joined;
}

/// Equal for vertices that may look the same, wherever they are.
std::uint64_t lookKey(const world::Vertex& vertex, bool textured, std::size_t part) {
    const auto coarse = [textured](float at) { return textured ? static_cast<std::int64_t>(at * 32) : 0; };
    const core::Rgba c = vertex.color;
    return core::hash(coarse(vertex.uv.x()), coarse(vertex.uv.y()),
                      part << 12 | c.r / 16 << 8 | c.g / 16 << 4 | c.b / 16);
}

}  // namespace

Patches::Patches(const std::vector<const world::Part*>& parts) {
    std::vector<std::uint64_t> looks;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const std::uint32_t index : parts[i]->indices) indices_.push_back(vertices_.size() + index);
        for (const world::Vertex& vertex : parts[i]->vertices) {
            vertices_.push_back(vertex);
            positions_.push_back(vertex.position);
            looks.push_back(lookKey(vertex, parts[i]->material->texture != nullptr, i));
        }
        parts_.resize(vertices_.size(), parts[i]);
    }
    const std::size_t count = vertices_.size();
    place_.resize(count);
    meshopt_generateVertexRemap(place_.data(), nullptr, count, positions_.data(), count, sizeof(osg::Vec3f));

    welded_.resize(count);
    std::iota(welded_.begin(), welded_.end(), 0);
    nextTwin_ = welded_;
    Indices firsts;  // At each place. They are numbered in order of appearance.
    for (std::uint32_t i = 0; i < count; ++i) {
        if (place_[i] == firsts.size()) firsts.push_back(i);
        std::swap(nextTwin_[i], nextTwin_[firsts[place_[i]]]);
    }

    joinAlike({place_.begin(), place_.end()}, welded_);
    patch_ = welded_;
    for (std::size_t i = 0; i < indices_.size(); ++i) join(patch_, indices_[i - i % 3], indices_[i]);
    joinAlike(looks, patch_);  // So that a roof of separate tiles can become one sheet.
    for (std::uint32_t i = 0; i < count; ++i) {
        welded_[i] = root(welded_, i);
        patch_[i] = root(patch_, i);
    }
}

/// Whether one vertex can stand for the other: the texture hardly changes on the way between them.
bool Patches::alike(std::uint32_t a, std::uint32_t b) const {
    if (parts_[a] != parts_[b] || !isClose(vertices_[a].color, vertices_[b].color)) return false;
    const core::Image* texture = parts_[a]->material->texture.get();
    const osg::Vec2f start = vertices_[a].uv;
    const osg::Vec2f way = vertices_[b].uv - start;
    if (!texture || way == osg::Vec2f()) return true;
    constexpr float furthest = 0.3F;
    return way.length() <= furthest && std::ranges::all_of(std::array{1.0F, 0.5F, 0.25F, 0.75F}, [&](float share) {
               return isClose(colorAt(*texture, start), colorAt(*texture, start + way * share));
           });
}

/// Joins each vertex to those alike among the last few that have its key.
void Patches::joinAlike(const std::vector<std::uint64_t>& keys, Indices& sets) const {
    constexpr std::size_t mostCompared = 6;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted;
    for (std::uint32_t i = 0; i < keys.size(); ++i) sorted.emplace_back(keys[i], i);
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const auto [key, vertex] = sorted[i];
        for (std::size_t back = 1; back <= std::min(i, mostCompared) && sorted[i - back].first == key; ++back) {
            const std::uint32_t other = sorted[i - back].second;
            if (root(sets, other) != root(sets, vertex) && alike(other, vertex)) join(sets, other, vertex);
        }
    }
}

void Patches::addTriangle(Indices& to, Corners corners, Corners model) const {
    const auto [a, b, c] = corners;
    osg::Vec3f facing = (positions_[b] - positions_[a]) ^ (positions_[c] - positions_[a]);
    if (facing.normalize() == 0) return;
    for (int i = 0; i < 3; ++i) {
        const auto merit = [&](std::uint32_t vertex) {
            const std::uint32_t like = welded_[vertex];
            const float unlike =
                (vertices_[like].uv - vertices_[welded_[model[i]]].uv).length() + (like != welded_[model[i]]);
            return std::pair(-unlike, vertices_[vertex].normal * facing);
        };
        constexpr int mostTried = 32;
        std::uint32_t best = corners[i];
        std::uint32_t twin = best;
        for (int tried = 0; tried < mostTried && (twin = nextTwin_[twin]) != corners[i]; ++tried) {
            if (patch_[twin] == patch_[best] && merit(twin) > merit(best)) best = twin;
        }
        to.push_back(best);
    }
}

}  // namespace farshore::objects
