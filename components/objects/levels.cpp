#include "components/objects/levels.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <meshoptimizer.h>

#include "components/objects/errorgauge.hpp"
#include "components/objects/simplify.hpp"

namespace farshore::objects {
namespace {

using world::Model;
using world::Part;

constexpr std::size_t fewestTriangles = 12;
constexpr std::size_t mostCollapsedTriangles = 200'000;  ///< Past this there is time only for clustering.

Indices inCacheOrder(Indices indices, const Part& part) {
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), part.vertices.size());
    return indices;
}

/// Each distance at which a part comes or goes, 0 first. Of too many, the middle ones are dropped.
std::vector<float> switchDistances(const Model& model) {
    std::set<float> distances{0};
    for (const Part& part : model.parts) {
        for (const float distance : {part.nearest, part.furthest}) {
            if (distance > 0 && std::isfinite(distance)) distances.insert(distance);
        }
    }
    std::vector<float> result(distances.begin(), distances.end());
    if (result.size() > maxLevels) result.erase(result.begin() + maxLevels - 2, result.end() - 2);
    return result;
}

Level levelFrom(const Model& model, float distance) {
    Level level{.from = distance};
    for (const Part& part : model.parts) {
        const bool shows = part.nearest <= distance && distance < part.furthest;
        level.indices.push_back(shows ? inCacheOrder(part.indices, part) : Indices());
    }
    return level;
}

/// A leaf's outline is in its texture, so fewer triangles would be fewer leaves. So is a flame's, which must also
/// not hide the rest from the gauge.
bool staysWhole(const Part& part) {
    return part.material->alpha == world::Alpha::CutOut || part.material->alpha == world::Alpha::Add;
}

struct Mesh {
    Indices indices;  ///< Over the vertices of the patches.
    float error = 0;
};

class Simplifier {
public:
    Simplifier(const std::vector<const Part*>& parts, const osg::BoundingSpheref& bound)
        : patches_(parts), gauge_(parts, bound, patches_.positions(), patches_.indices()) {}

    [[nodiscard]] Mesh whole() const { return {patches_.indices()}; }

    /// The better of two ways to get about a third of the triangles, if either gets there within `mostError`.
    [[nodiscard]] std::optional<Mesh> next(const Mesh& mesh, float mostError) {
        const std::size_t target = 3 * std::max(mesh.indices.size() / 9, fewestTriangles);
        std::optional<Mesh> best;
        const auto consider = [&](Indices indices) {
            if (indices.empty() || 3 * indices.size() > 2 * mesh.indices.size()) return;
            // Error falls about in proportion as triangles are added, so this compares meshes that miss the target.
            const auto size = [target](const Indices& of) { return static_cast<float>(std::max(of.size(), target)); };
            const float toBeat = best ? best->error * size(best->indices) / size(indices) : mostError;
            if (const std::optional<float> error = gauge_.errorBelow(std::min(toBeat, mostError), indices))
                best = {std::move(indices), *error};
        };
        const auto isSmall = [](const Indices& indices) { return indices.size() <= 3 * mostCollapsedTriangles; };
        if (isSmall(mesh.indices)) consider(collapsed(patches_, mesh.indices, target));
        consider(clustered(patches_, isSmall(patches_.indices()) ? patches_.indices() : mesh.indices, target));
        return best;
    }

private:
    Patches patches_;
    ErrorGauge gauge_;
};

/// `whole`, with the parts that were simplified taken from `mesh`.
Level simplifiedLevel(const Model& model, const Level& whole, const Mesh& mesh) {
    std::vector<std::uint32_t> firsts;  // Of each part's vertices in the mesh.
    std::uint32_t count = 0;
    for (const Part& part : model.parts) {
        firsts.push_back(count);
        if (!staysWhole(part)) count += part.vertices.size();
    }
    Level level{.error = mesh.error, .indices = std::vector<Indices>(model.parts.size())};
    for (const std::uint32_t index : mesh.indices) {
        const auto part = std::ranges::upper_bound(firsts, index) - firsts.begin() - 1;
        level.indices[part].push_back(index - firsts[part]);
    }
    for (std::size_t i = 0; i < model.parts.size(); ++i) {
        const Part& part = model.parts[i];
        if (staysWhole(part)) {
            level.indices[i] = whole.indices[i];
        } else {
            level.indices[i] = inCacheOrder(std::move(level.indices[i]), part);
        }
    }
    return level;
}

void addSimplifiedLevels(const Model& model, float mostError, std::vector<Level>& levels) {
    std::vector<const Part*> parts;
    std::size_t keptIndices = 0;
    for (const Part& part : model.parts) {
        if (staysWhole(part)) {
            keptIndices += part.indices.size();
        } else {
            parts.push_back(&part);
        }
    }
    if (parts.empty()) return;

    Simplifier simplifier(parts, model.bound);
    // A level costs a draw call, so it must save a good share of all the triangles.
    const std::size_t enough = std::max(3 * fewestTriangles * 3 / 2, keptIndices / 4);
    for (Mesh mesh = simplifier.whole(); levels.size() < maxLevels && mesh.indices.size() > enough;) {
        std::optional<Mesh> next = simplifier.next(mesh, mostError);
        if (!next) return;
        mesh = std::move(*next);
        mesh.error = std::max(mesh.error, model.bound.radius() * 1e-5F);
        // A level that is no closer than a smaller one would never show.
        while (levels.size() > 1 && levels.back().error >= mesh.error) levels.pop_back();
        levels.push_back(simplifiedLevel(model, levels.front(), mesh));
    }
}

}  // namespace

bool hasOwnLevels(const Model& model) {
    return switchDistances(model).size() > 1;
}

std::vector<Level> ownLevels(const Model& model) {
    std::vector<Level> levels;
    for (const float distance : switchDistances(model)) levels.push_back(levelFrom(model, distance));
    return levels;
}

std::vector<Level> makeLevels(const Model& model, float mostError) {
    std::vector<Level> levels = ownLevels(model);
    if (!hasOwnLevels(model)) addSimplifiedLevels(model, mostError, levels);
    return levels;
}

}  // namespace farshore::objects
