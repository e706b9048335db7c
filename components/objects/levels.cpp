#include "components/objects/levels.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <meshoptimizer.h>

#include "components/objects/patches.hpp"

namespace farshore::objects {
namespace {

using Indices = Patches::Indices;
using world::Model;
using world::Part;

constexpr std::size_t fewestTriangles = 12;
constexpr std::size_t mostCollapsedTriangles = 200'000;  ///< Past this only the quick, sloppy simplifier runs.
constexpr int errorSamples = 500;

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

/// A leaf's outline is in its texture, so fewer triangles would be fewer leaves.
bool staysWhole(const Part& part) {
    return part.material->alpha == world::Alpha::CutOut;
}

struct Mesh {
    Indices indices;  ///< Over the vertices of the patches.
    float error = 0;
};

class Simplifier {
public:
    explicit Simplifier(const std::vector<const Part*>& parts)
        : patches_(parts), samples_(patches_.surface().samples(errorSamples)) {}

    [[nodiscard]] Mesh whole() const { return {patches_.indices()}; }

    /// The closest to the whole model of three ways to get about a third of the triangles, if any gets there.
    [[nodiscard]] std::optional<Mesh> next(const Mesh& mesh) const {
        const std::size_t triangles = mesh.indices.size() / 3;
        const std::size_t target = 3 * std::max(triangles / 3, fewestTriangles);
        std::optional<Mesh> best;
        const auto consider = [&](const Indices& welded) {
            if (welded.empty() || 3 * welded.size() > 2 * mesh.indices.size()) return;
            Mesh candidate{patches_.unwelded(welded)};
            candidate.error = distanceFromWhole(candidate.indices);
            if (std::isfinite(candidate.error) && (!best || cost(candidate) < cost(*best))) best = std::move(candidate);
        };
        if (triangles <= mostCollapsedTriangles) {
            const Indices withSeams = patches_.weldedWithinPatches(mesh.indices);
            consider(collapsed(withSeams, target));
            if (best && best->indices.size() <= target && best->error <= 2 * mesh.error) return best;
            const Indices seamless = patches_.welded(mesh.indices);
            consider(collapsed(seamless, target));
        }
        consider(clustered(mesh.indices, target));
        return best;
    }

private:
    /// Error falls about in proportion as triangles are added, so this compares meshes of unlike sizes.
    static float cost(const Mesh& mesh) { return mesh.error * static_cast<float>(mesh.indices.size()); }

    /// By edges, which keeps a closed surface closed.
    [[nodiscard]] Indices collapsed(Indices indices, std::size_t target) const {
        // The simplifier takes every vertex at a position, used or not, for a side of a seam.
        Indices remap(patches_.positions().size());
        const std::size_t used =
            meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(), indices.size(), remap.size());
        std::vector<osg::Vec3f> positions(used);
        Indices original(used);
        for (std::uint32_t& index : indices) {
            original[remap[index]] = index;
            positions[remap[index]] = patches_.positions()[index];
            index = remap[index];
        }
        constexpr float mostError = 0.25F;  // Of the model's size.
        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), positions.front().ptr(), used,
                                        sizeof(osg::Vec3f), target, mostError, 0, nullptr));
        for (std::uint32_t& index : indices) index = original[index];
        return indices;
    }

    /// By the cells of a grid, which also merges separate pieces.
    [[nodiscard]] Indices clustered(const Indices& indices, std::size_t target) const {
        const std::vector<osg::Vec3f>& positions = patches_.positions();
        Indices result(indices.size());
        result.resize(meshopt_simplifySloppy(result.data(), indices.data(), indices.size(), positions.front().ptr(),
                                             positions.size(), sizeof(osg::Vec3f), target, 1, nullptr));
        return result;
    }

    /// Measured both ways, so a hole counts as well as a bulge. The simplifier's own figure is a mean, and too low.
    [[nodiscard]] float distanceFromWhole(const Indices& indices) const {
        const Surface surface(patches_.positions(), indices);
        float furthest = 0;
        const auto measure = [&](const std::vector<osg::Vec3f>& points, const Surface& to) {
            for (const osg::Vec3f& point : points) furthest = std::max(furthest, to.nearest(point, furthest).distance);
        };
        measure(samples_, surface);
        measure(surface.samples(errorSamples), patches_.surface());
        return furthest;
    }

    Patches patches_;
    std::vector<osg::Vec3f> samples_;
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
        level.indices[i] = staysWhole(part) ? whole.indices[i] : inCacheOrder(std::move(level.indices[i]), part);
    }
    return level;
}

void addSimplifiedLevels(const Model& model, std::vector<Level>& levels) {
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

    const Simplifier simplifier(parts);
    // A level costs a draw call, so it must save a good share of all the triangles.
    const std::size_t enough = std::max(3 * fewestTriangles * 3 / 2, keptIndices / 4);
    for (Mesh mesh = simplifier.whole(); levels.size() < maxLevels && mesh.indices.size() > enough;) {
        std::optional<Mesh> next = simplifier.next(mesh);
        if (!next) return;
        mesh = std::move(*next);
        mesh.error = std::max(mesh.error, model.bound.radius() * 1e-5F);
        // A level that is no closer than a smaller one would never show.
        while (levels.size() > 1 && levels.back().error >= mesh.error) levels.pop_back();
        levels.push_back(simplifiedLevel(model, levels.front(), mesh));
    }
}

}  // namespace

std::vector<Level> makeLevels(const Model& model) {
    std::vector<Level> levels;
    for (const float distance : switchDistances(model)) levels.push_back(levelFrom(model, distance));
    if (levels.size() == 1) addSimplifiedLevels(model, levels);
    return levels;
}

}  // namespace farshore::objects
