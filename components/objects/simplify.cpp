#include "components/objects/simplify.hpp"

#include <algorithm>
#include <cmath>

#include <meshoptimizer.h>
#include <osg/BoundingBox>

namespace farshore::objects {
namespace {

using Corners = Patches::Corners;
constexpr std::uint32_t none = ~0U;

/// Numbers keys from 0 in order of first appearance, equal ones alike.
template <class Key>
Indices numbered(const std::vector<Key>& keys) {
    Indices numbers(keys.size());
    meshopt_generateVertexRemap(numbers.data(), nullptr, keys.size(), keys.data(), keys.size(), sizeof(Key));
    return numbers;
}

/// meshoptimizer's sloppy simplifier does not tell which triangle each of its own came from, and so what colour it is.
class Clusters {
public:
    Clusters(const Patches& patches, const Indices& indices) : patches_(patches), indices_(indices) {
        for (const std::uint32_t index : indices) box_.expandBy(patches.positions()[index]);
    }

    /// Sorts the vertices into a grid with `cells` along its longest side. Returns the triangles that outlast it,
    /// as places in the indices: those with corners in three cells, and of equal ones the first.
    Indices divide(float cells) {
        const osg::Vec3f size = box_._max - box_._min;
        const float scale = cells / std::max({size.x(), size.y(), size.z(), 1e-20F});
        cells_.clear();
        for (const osg::Vec3f& position : patches_.positions()) {
            const osg::Vec3f at = (position - box_._min) * scale;
            const auto step = [&](int axis) {
                return static_cast<std::uint32_t>(std::clamp(at[axis] + 0.5F, 0.0F, 1023.0F));
            };
            cells_.push_back(step(0) << 20 | step(1) << 10 | step(2));
        }

        Indices spanning;
        std::vector<std::array<std::uint32_t, 4>> keys;
        for (std::uint32_t i = 0; i < indices_.size(); i += 3) {
            std::array key{cells_[indices_[i]], cells_[indices_[i + 1]], cells_[indices_[i + 2]],
                           patches_.patch(indices_[i])};
            if (key[0] == key[1] || key[1] == key[2] || key[2] == key[0]) continue;
            std::rotate(key.begin(), std::min_element(key.begin(), key.begin() + 3), key.begin() + 3);
            spanning.push_back(i);
            keys.push_back(key);
        }
        Indices distinct;
        const Indices numbers = numbered(keys);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            if (numbers[i] == distinct.size()) distinct.push_back(spanning[i]);
        }
        return distinct;
    }

    /// For each vertex, the one that takes its place in the last grid: of its patch and cell, the nearest to the cell's
    /// weightiest.
    [[nodiscard]] Indices standIns() const {
        const std::vector<osg::Vec3f>& positions = patches_.positions();
        const std::vector<float> weights = placeWeights();
        const auto weight = [&](std::uint32_t vertex) { return weights[patches_.place(vertex)]; };
        const Indices centres = bestOfEach(numbered(cells_), weight);

        std::vector<std::array<std::uint32_t, 2>> keys;
        for (std::uint32_t i = 0; i < positions.size(); ++i) keys.push_back({cells_[i], patches_.patch(i)});
        return bestOfEach(numbered(keys), [&](std::uint32_t vertex) {
            return -(positions[vertex] - positions[centres[vertex]]).length2();
        });
    }

private:
    /// The area round each place, so that a wall's corners stay put. Where patches meet counts for much more, or they
    /// part.
    [[nodiscard]] std::vector<float> placeWeights() const {
        const std::vector<osg::Vec3f>& at = patches_.positions();
        std::vector<float> weights(at.size());
        Indices patchAt(at.size(), none);
        for (std::size_t i = 0; i < indices_.size(); i += 3) {
            const Corners corners{indices_[i], indices_[i + 1], indices_[i + 2]};
            const float area = ((at[corners[1]] - at[corners[0]]) ^ (at[corners[2]] - at[corners[0]])).length();
            for (const std::uint32_t corner : corners) {
                const std::uint32_t place = patches_.place(corner);
                if (patchAt[place] == none) patchAt[place] = patches_.patch(corner);
                weights[place] += patchAt[place] == patches_.patch(corner) ? area : 100 * area;
            }
        }
        return weights;
    }

    /// For each vertex in use, the one of most merit in its group.
    template <class Merit>
    [[nodiscard]] Indices bestOfEach(Indices groups, Merit merit) const {
        Indices best(groups.size(), none);
        for (const std::uint32_t vertex : indices_) {
            std::uint32_t& holder = best[groups[vertex]];
            if (holder == none || merit(vertex) > merit(holder)) holder = vertex;
        }
        for (std::uint32_t& group : groups) group = best[group];
        return groups;
    }

    const Patches& patches_;
    const Indices& indices_;
    osg::BoundingBoxf box_;
    Indices cells_;  ///< Of each vertex.
};

}  // namespace

Indices collapsed(const Patches& patches, Indices indices, std::size_t target) {
    // The simplifier takes every vertex at a position, used or not, for a side of a seam.
    Indices packed(patches.positions().size(), none);
    Indices used;
    std::vector<osg::Vec3f> positions;
    for (std::uint32_t& index : indices) {
        const std::uint32_t vertex = patches.welded(index);
        if (packed[vertex] == none) {
            packed[vertex] = used.size();
            used.push_back(vertex);
            positions.push_back(patches.positions()[vertex]);
        }
        index = packed[vertex];
    }
    constexpr float mostError = 0.25F;  // Of the model's size.
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), positions.front().ptr(),
                                    used.size(), sizeof(osg::Vec3f), target, mostError, 0, nullptr));
    Indices result;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Corners corners{used[indices[i]], used[indices[i + 1]], used[indices[i + 2]]};
        patches.addTriangle(result, corners, corners);
    }
    return result;
}

Indices clustered(const Patches& patches, const Indices& indices, std::size_t target) {
    Clusters clusters(patches, indices);
    float coarse = 1;
    float fine = std::min(1023.0F, 4 * std::sqrt(static_cast<float>(target)));
    for (int step = 0; step < 6; ++step) {
        const float middle = std::sqrt(coarse * fine);
        (3 * clusters.divide(middle).size() <= target * 9 / 8 ? coarse : fine) = middle;
    }
    const Indices triangles = clusters.divide(coarse);
    const Indices standIns = clusters.standIns();
    Indices result;
    for (const std::uint32_t i : triangles) {
        const Corners old{indices[i], indices[i + 1], indices[i + 2]};
        patches.addTriangle(result, {standIns[old[0]], standIns[old[1]], standIns[old[2]]}, old);
    }
    return result;
}

}  // namespace farshore::objects
