#include "components/objects/renderer.hpp"

#include <algorithm>

#include <osg/Vec4d>

namespace farshore::objects {
namespace {

// As in objects/cull.comp.
enum Binding { Chunks, Instances, Models, Lists, Visible, Commands };
enum Stage { Count, Allot, Place };
constexpr std::size_t groupSize = 64;

std::size_t groupsFor(std::size_t count) {
    return (count + groupSize - 1) / groupSize;
}

using render::Attribute;

std::vector<Attribute> vertexAttributesAnd(std::initializer_list<Attribute> more) {
    std::vector<Attribute> attributes{{3, Attribute::Float, offsetof(PackedVertex, position)},
                                      {3, Attribute::Snorm8, offsetof(PackedVertex, normal)},
                                      {2, Attribute::Float, offsetof(PackedVertex, uv)},
                                      {4, Attribute::Unorm8, offsetof(PackedVertex, color)}};
    attributes.insert(attributes.end(), more);
    return attributes;
}

render::Technique techniqueFor(const std::string& vertex, const std::string& fragment, bool multisampled) {
    render::Technique technique{
        {"objects/" + vertex, "objects/" + fragment},
        {"AZIMUTHS " + std::to_string(Impostor::azimuths), "ELEVATIONS " + std::to_string(Impostor::elevations),
         "ELEVATION_STEP " + std::to_string(Impostor::elevationStep)}};
    technique.alphaToCoverage = multisampled;
    if (multisampled) technique.defines.emplace_back("MULTISAMPLED");
    return technique;
}

}  // namespace

DrawList makeDrawList(std::vector<Shown> shown, const render::Viewpoint& viewpoint, double cellSize) {
    std::erase_if(shown, [&](const Shown& one) {
        const Batches& batches = *one.batches;
        return !viewpoint.sees(batches.bounds) ||
               (!one.isActive && render::distance(viewpoint.eye, batches.bounds) > batches.longestRange);
    });
    std::ranges::stable_sort(shown, {}, &Shown::distance);

    DrawList list;
    list.chunks.reserve(shown.size());
    list.rows.reserve(shown.size());
    for (const Shown& one : shown) {
        const Batches& batches = *one.batches;
        const osg::Vec2d corner = batches.tile.area(cellSize).min;
        // Rounding to a float can put an object on its own chunk's far edge.
        const core::Rect part = one.part.area(cellSize).grown(one.part == batches.tile ? cellSize : 0);
        const osg::Vec2f from = part.min - corner;
        const osg::Vec2f to = part.max - corner;
        list.chunks.emplace_back(batches.shared_from_this(), &batches);
        list.rows.push_back({.clip = {from.x(), from.y(), to.x(), to.y()},
                             .origin = osg::Vec3d(corner, 0) - viewpoint.eye,
                             .ignoresRange = one.isActive,
                             .instanceCount = static_cast<std::uint32_t>(batches.instanceCount)});
    }
    return list;
}

Renderer::Renderer(render::Techniques& techniques, std::shared_ptr<Store> store, double errorPixels, bool multisampled)
    : store_(std::move(store)),
      errorPixels_(static_cast<float>(errorPixels)),
      culling_(techniques.make({{"objects/cull.comp"}, {"LISTS_PER_MODEL " + std::to_string(listsPerModel)}})),
      meshes_(techniques.make(techniqueFor("instanced.vert", "mesh.frag", multisampled))),
      impostors_(techniques.make(techniqueFor("impostor.vert", "impostor.frag", multisampled))),
      merged_(techniques.make(techniqueFor("merged.vert", "mesh.frag", multisampled))) {}

void Renderer::cull(render::Gl& gl, DrawList& list) {
    std::size_t groups = 0;
    for (std::size_t i = 0; i < list.rows.size(); ++i) {
        ChunkRow& row = list.rows[i];
        row.firstGroup = static_cast<std::uint32_t>(groups);
        if (row.instanceCount > 0) row.firstInstance = static_cast<std::uint32_t>(*list.chunks[i]->gpu.instances);
        groups += groupsFor(row.instanceCount);
    }
    if (!gl.apply(*culling_) || groups == 0) return;

    store_->prepareCommands(gl);
    const std::size_t lists = store_->models.count * listsPerModel;
    gl.grow(lists_, (1 + lists) * 3 * sizeof(std::uint32_t));
    gl.zero(lists_);
    // An instance is in two lists while it fades into its impostor.
    gl.grow(visible_, 2 * groups * groupSize * sizeof(VisibleInstance));
    scratchBytes_ = visible_.bytes;

    gl.streamStorage(Chunks, render::bytesOf(list.rows));
    gl.bindStorage(Instances, store_->instances.buffer);
    gl.bindStorage(Models, store_->models.buffer);
    gl.bindStorage(Lists, lists_);
    gl.bindStorage(Visible, visible_);
    gl.bindStorage(Commands, store_->commands.buffer);
    const auto run = [&](Stage stage, std::size_t groupCount) {
        const osg::Vec4f job =
            osg::Vec4d(stage, static_cast<double>(lists), static_cast<double>(store_->commands.count), errorPixels_);
        gl.setUniform(0, {&job, 1});
        gl.dispatch(groupCount);
    };
    run(Count, groups);
    run(Allot, groupsFor(lists));
    run(Place, std::max(groups, groupsFor(store_->commands.count)));
}

void Renderer::draw(render::Gl& gl, const DrawList& list) {
    std::vector<const Finish*> meshes;
    std::vector<const Finish*> impostors;
    std::vector<bool> listed(store_->groups.size());
    for (const auto& chunk : list.chunks) {
        for (const Finish* finish : chunk->instancedFinishes) {
            if (!listed[finish->group]) (finish->isImpostor ? impostors : meshes).push_back(finish);
            listed[finish->group] = true;
        }
    }
    drawInstanced(gl, *meshes_, meshes);
    drawMerged(gl, list);
    drawInstanced(gl, *impostors_, impostors);
}

void Renderer::drawInstanced(render::Gl& gl, const osg::StateSet& technique, std::span<const Finish* const> finishes) {
    if (!gl.apply(technique) || finishes.empty() || !visible_.name) return;
    if (!instancedArray_.name) {
        instancedArray_ = gl.makeVertexArray(
            vertexAttributesAnd({{4, Attribute::Float, offsetof(VisibleInstance, positionAndScale), 1},
                                 {4, Attribute::Snorm16, offsetof(VisibleInstance, rotation), 1},
                                 {4, Attribute::Unorm8, offsetof(VisibleInstance, tint), 1},
                                 {2, Attribute::Unorm16, offsetof(VisibleInstance, keep), 1}}));
    }
    gl.bind(instancedArray_);
    gl.bindVertices(0, store_->vertices.buffer, sizeof(PackedVertex));
    gl.bindVertices(1, visible_, sizeof(VisibleInstance));
    gl.bindIndices(store_->indices.buffer);
    for (const Finish* finish : finishes) {
        const Store::Group& group = store_->groups[finish->group];
        finish->apply(gl);
        gl.drawIndirect(store_->commands.buffer, group.firstCommand, group.commands.size());
    }
}

void Renderer::drawMerged(render::Gl& gl, const DrawList& list) {
    if (!gl.apply(*merged_)) return;
    if (!mergedArray_.name) {
        mergedArray_ = gl.makeVertexArray(vertexAttributesAnd({{4, Attribute::Float, offsetof(MergedVertex, anchor)},
                                                               {4, Attribute::Unorm8, offsetof(MergedVertex, tint)}}));
    }
    for (std::size_t i = 0; i < list.chunks.size(); ++i) {
        const Batches& chunk = *list.chunks[i];
        if (chunk.merged.empty()) continue;
        const ChunkRow& row = list.rows[i];
        gl.setUniform(2, std::array{row.clip, osg::Vec4f(row.origin, static_cast<float>(row.ignoresRange))});
        gl.bind(mergedArray_);
        gl.bindVertices(0, chunk.gpu.mergedVertices, sizeof(MergedVertex));
        for (const Batches::Merged& merged : chunk.merged) {
            merged.finish->apply(gl);
            gl.drawTriangles(merged.firstVertex, merged.vertexCount);
        }
    }
}

}  // namespace farshore::objects
