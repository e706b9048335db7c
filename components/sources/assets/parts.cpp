#include "components/sources/assets/parts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <tuple>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include "components/core/error.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/limits.hpp"

namespace farshore::sources::assets {
namespace {

using world::Part;
using world::Vertex;

void checkLimit(std::size_t count, std::size_t limit, const char* things, const std::string& name) {
    if (count > limit) throw core::InputError({name}, fmt::format("has more than {} {}, the limit", limit, things));
}

void check(const Part& part, const std::string& name) {
    for (const std::uint32_t index : part.indices) {
        if (index < part.vertices.size()) continue;
        throw core::InputError({name}, fmt::format("a triangle uses vertex {} of {}", index, part.vertices.size()));
    }
    for (const Vertex& vertex : part.vertices) {
        const osg::Vec3f& p = vertex.position;
        for (const float value : {p.x(), p.y(), p.z(), vertex.uv.x(), vertex.uv.y()}) {
            if (std::abs(value) <= maxCoordinate) continue;
            throw core::InputError({name}, fmt::format("a vertex has the coordinate {}; it must be within {:g} of 0",
                                                       value, maxCoordinate));
        }
    }
}

void append(Part& whole, Part part) {
    for (Vertex& vertex : part.vertices) {
        const float length = vertex.normal.length();
        vertex.normal = std::isnormal(length) ? vertex.normal / length : osg::Vec3f();
    }
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (std::size_t i = 0; i + 2 < part.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return osg::Vec3d(part.vertices[part.indices[i + n]].position); };
        osg::Vec3d facing = (corner(1) - corner(0)) ^ (corner(2) - corner(0));
        if (facing.normalize() == 0) continue;
        for (const std::uint32_t index : {part.indices[i], part.indices[i + 1], part.indices[i + 2]}) {
            const Vertex& vertex = part.vertices[index];
            if (vertex.normal != osg::Vec3f()) {
                whole.indices.push_back(first + index);
                continue;
            }
            whole.indices.push_back(static_cast<std::uint32_t>(whole.vertices.size()));
            whole.vertices.push_back({vertex.position, facing, vertex.uv, vertex.color});
        }
    }
}

void joinVertices(Part& part) {
    static_assert(sizeof(Vertex) == 8 * sizeof(float) + sizeof(core::Rgba), "compared as bytes, so without padding");
    for (Vertex& vertex : part.vertices) {  // Adding zero turns -0 into 0.
        vertex.position += osg::Vec3f();
        vertex.normal += osg::Vec3f();
    }
    std::vector<std::uint32_t> remap(part.vertices.size());
    std::vector<Vertex> joined(meshopt_generateVertexRemap(remap.data(), part.indices.data(), part.indices.size(),
                                                           part.vertices.data(), remap.size(), sizeof(Vertex)));
    meshopt_remapVertexBuffer(joined.data(), part.vertices.data(), remap.size(), sizeof(Vertex), remap.data());
    for (std::uint32_t& index : part.indices) index = remap[index];
    part.vertices = std::move(joined);
}

}  // namespace

void transform(Part& part, const osg::Matrixd& matrix) {
    const auto axis = [&](int row) { return osg::Vec3d(matrix(row, 0), matrix(row, 1), matrix(row, 2)); };
    // The cofactors turn normals as the inverse transpose does, and exist for a flattening matrix too.
    const osg::Vec3d x = axis(1) ^ axis(2);
    const osg::Vec3d y = axis(2) ^ axis(0);
    const osg::Vec3d z = axis(0) ^ axis(1);
    const bool mirrored = x * axis(0) < 0;
    for (Vertex& vertex : part.vertices) {
        vertex.position = osg::Vec3d(vertex.position) * matrix;
        osg::Vec3d normal = x * vertex.normal.x() + y * vertex.normal.y() + z * vertex.normal.z();
        normal.normalize();
        vertex.normal = mirrored ? -normal : normal;
    }
    if (!mirrored) return;
    for (std::size_t i = 0; i + 2 < part.indices.size(); i += 3) std::swap(part.indices[i + 1], part.indices[i + 2]);
}

std::vector<Part> tidied(std::vector<Part> parts, const std::string& name) {
    std::vector<Part> result;
    std::map<std::tuple<const world::Material*, float, float>, std::size_t> places;
    Tally tally(name);
    for (Part& part : parts) {
        tally.addMesh(part.vertices.size(), part.indices.size() / 3);
        check(part, name);
        if (!(part.nearest < part.furthest)) continue;
        const auto [place, isNew] =
            places.try_emplace({part.material.get(), part.nearest, part.furthest}, result.size());
        if (isNew) result.push_back({part.material, {}, {}, part.nearest, part.furthest});
        append(result[place->second], std::move(part));
    }
    std::erase_if(result, [](const Part& part) { return part.indices.empty(); });
    for (Part& part : result) joinVertices(part);
    return result;
}

bool isInRange(const osg::Vec3f& point) {
    return point.length() <= maxCoordinate;
}

void addSolid(std::vector<osg::Vec3f>& corners, const Part& part) {
    const auto isSound = [&](std::uint32_t index) {
        return index < part.vertices.size() && isInRange(part.vertices[index].position);
    };
    for (std::size_t i = 0; i + 2 < part.indices.size(); i += 3) {
        const std::span triangle(&part.indices[i], 3);
        if (!std::ranges::all_of(triangle, isSound)) continue;
        for (const std::uint32_t index : triangle) corners.push_back(part.vertices[index].position);
    }
}

void Tally::addNode(int depth) {
    checkLimit(depth, maxNesting, "nodes inside one another", name_);
    checkLimit(++nodes_, maxNodes, "nodes", name_);
}

void Tally::addMesh(std::size_t vertices, std::size_t triangles) {
    checkLimit(vertices_ += vertices, maxVertices, "vertices", name_);
    checkLimit(triangles_ += triangles, maxTriangles, "triangles", name_);
}

bool isTeamMaterial(const std::string& name) {
    return core::lowerCase(name).starts_with("team");
}

world::Alpha blendingOf(const std::string& name) {
    return core::lowerCase(name).starts_with("glow") ? world::Alpha::Add : world::Alpha::Blend;
}

}  // namespace farshore::sources::assets
