#include "components/objects/patches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <meshoptimizer.h>

namespace farshore::objects {
namespace {

using Indices = Patches::Indices;
using world::Part;
using world::Vertex;

std::vector<osg::Vec3f> gather(const std::vector<const Part*>& parts, osg::Vec3f Vertex::*member) {
    std::vector<osg::Vec3f> values;
    for (const Part* part : parts) {
        for (const Vertex& vertex : part->vertices) values.push_back(vertex.*member);
    }
    return values;
}

Indices gatherIndices(const std::vector<const Part*>& parts) {
    Indices indices;
    std::uint32_t first = 0;
    for (const Part* part : parts) {
        for (const std::uint32_t index : part->indices) indices.push_back(first + index);
        first += part->vertices.size();
    }
    return indices;
}

bool alike(core::Rgba a, core::Rgba b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) <= 24;
}

/// Whether one vertex can stand for the other: the texture hardly changes on the way between them.
bool alike(const Vertex& a, const Vertex& b, const core::Image* texture) {
    if (!alike(a.color, b.color)) return false;
    if (!texture || a.uv == b.uv) return true;
    constexpr float furthest = 0.3F;
    if ((b.uv - a.uv).length() > furthest) return false;
    const auto colorAt = [&](const osg::Vec2f& uv) {
        const auto wrapped = [](float at, int side) {
            return std::min(static_cast<int>((at - std::floor(at)) * static_cast<float>(side)), side - 1);
        };
        return texture->at(wrapped(uv.x(), texture->width), wrapped(uv.y(), texture->height));
    };
    const core::Rgba start = colorAt(a.uv);
    return std::ranges::all_of(std::array{1.0F, 0.5F, 0.25F, 0.75F},
                               [&](float share) { return alike(start, colorAt(a.uv + (b.uv - a.uv) * share)); });
}

/// The representative of a union-find set.
std::uint32_t root(Indices& parents, std::uint32_t member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
}

}  // namespace

Patches::Patches(const std::vector<const Part*>& parts)
    : positions_(gather(parts, &Vertex::position)),
      normals_(gather(parts, &Vertex::normal)),
      indices_(gatherIndices(parts)),
      surface_(positions_, indices_),
      place_(positions_.size()),
      patch_(positions_.size()),
      sorted_(positions_.size()) {
    meshopt_generateVertexRemap(place_.data(), nullptr, place_.size(), positions_.data(), place_.size(),
                                sizeof(osg::Vec3f));
    findPatches(parts);
    std::iota(sorted_.begin(), sorted_.end(), 0);
    std::ranges::sort(sorted_, {}, [&](std::uint32_t i) { return std::tuple(patch_[i], place_[i], i); });
}

void Patches::findPatches(const std::vector<const Part*>& parts) {
    std::iota(patch_.begin(), patch_.end(), 0);
    const auto join = [&](std::uint32_t a, std::uint32_t b) { patch_[root(patch_, a)] = root(patch_, b); };
    for (std::size_t i = 0; i < indices_.size(); ++i) join(indices_[i], indices_[i - i % 3]);

    constexpr std::uint32_t none = ~0U;
    constexpr int mostCompared = 8;
    Indices latest(place_.size(), none);    // At each place.
    Indices previous(place_.size(), none);  // At each vertex's place.
    std::uint32_t first = 0;
    for (const Part* part : parts) {
        for (std::uint32_t i = first; i < first + part->vertices.size(); ++i) {
            std::uint32_t twin = previous[i] = std::exchange(latest[place_[i]], i);
            for (int n = 0; n < mostCompared && twin != none && twin >= first; ++n, twin = previous[twin]) {
                if (root(patch_, i) == root(patch_, twin)) continue;
                if (alike(part->vertices[i - first], part->vertices[twin - first], part->material->texture.get()))
                    join(i, twin);
            }
        }
        first += part->vertices.size();
    }
    for (std::uint32_t i = 0; i < patch_.size(); ++i) patch_[i] = root(patch_, i);
}

Indices Patches::welded(Indices indices) const {
    Indices standIn(place_.size());
    for (std::uint32_t i = 0; i < place_.size(); ++i) standIn[place_[i]] = i;
    for (std::uint32_t& index : indices) index = standIn[place_[index]];
    return indices;
}

Indices Patches::weldedWithinPatches(Indices indices) const {
    for (std::uint32_t& index : indices) index = twinsInPatch(index, patch_[index]).front();
    return indices;
}

Indices Patches::unwelded(const Indices& indices) const {
    Indices result;
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const std::span<const std::uint32_t, 3> corners(&indices[i], 3);
        const std::uint32_t patch = patchFor(corners);
        const std::array choices{nearestInPatch(corners[0], patch), nearestInPatch(corners[1], patch),
                                 nearestInPatch(corners[2], patch)};
        const auto at = [&](int corner) { return positions_[choices[corner].front()]; };
        const osg::Vec3f facing = (at(1) - at(0)) ^ (at(2) - at(0));
        if (facing == osg::Vec3f()) continue;
        for (const auto twins : choices) {
            result.push_back(
                *std::ranges::max_element(twins, {}, [&](std::uint32_t v) { return normals_[v] * facing; }));
        }
    }
    return result;
}

std::uint32_t Patches::patchFor(std::span<const std::uint32_t, 3> corners) const {
    const auto holdsAll = [&](std::uint32_t patch) {
        return std::ranges::none_of(corners, [&](std::uint32_t v) { return twinsInPatch(v, patch).empty(); });
    };
    const osg::Vec3f centre = (positions_[corners[0]] + positions_[corners[1]] + positions_[corners[2]]) / 3;
    const std::uint32_t under = patch_[indices_[3 * surface_.nearest(centre).triangle]];
    for (const std::uint32_t patch : {under, patch_[corners[0]], patch_[corners[1]], patch_[corners[2]]}) {
        if (holdsAll(patch)) return patch;
    }
    return under;
}

std::span<const std::uint32_t> Patches::twinsInPatch(std::uint32_t vertex, std::uint32_t patch) const {
    return std::ranges::equal_range(sorted_, std::pair(patch, place_[vertex]), {},
                                    [&](std::uint32_t i) { return std::pair(patch_[i], place_[i]); });
}

std::span<const std::uint32_t> Patches::nearestInPatch(std::uint32_t vertex, std::uint32_t patch) const {
    if (const auto twins = twinsInPatch(vertex, patch); !twins.empty()) return twins;
    const auto members = std::ranges::equal_range(sorted_, patch, {}, [&](std::uint32_t i) { return patch_[i]; });
    const auto distance = [&](std::uint32_t i) { return (positions_[i] - positions_[vertex]).length2(); };
    constexpr std::ptrdiff_t mostTried = 512;
    std::uint32_t best = members.front();
    for (std::ptrdiff_t i = 0; i < std::ssize(members); i += 1 + std::ssize(members) / mostTried) {
        if (distance(members[i]) < distance(best)) best = members[i];
    }
    return twinsInPatch(best, patch);
}

}  // namespace farshore::objects
