#include "components/objects/renderer.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <osg/Vec4d>

namespace farshore::objects {
namespace {

// As in objects/cull.comp.
enum Binding { Chunks, Instances, Models, Lists, Visible, Commands, Hidden, HorizonSlopes };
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

render::Technique techniqueFor(std::vector<std::string> files, bool multisampled) {
    for (std::string& file : files) file.insert(0, "objects/");
    const auto define = [](const char* name, auto value) { return fmt::format("{} {}", name, value); };
    render::Technique technique{
        std::move(files),
        {define("LISTS_PER_MODEL", listsPerModel), define("LISTS_PER_SHEET", listsPerSheet),
         define("AZIMUTHS", Impostor::azimuths), define("ELEVATIONS", Impostor::elevations),
         define("ELEVATION_STEP", Impostor::elevationStep), define("HORIZON_RINGS", render::Horizon::rings),
         define("HORIZON_DIRECTIONS", render::Horizon::directions)}};
    technique.alphaToCoverage = multisampled;
    if (multisampled) technique.defines.emplace_back("MULTISAMPLED");
    return technique;
}

std::uint32_t flagsOf(const Shown& shown) {
    const Batches::Content content = shown.batches->content;
    return (shown.isActive ? ChunkRow::IgnoresRange : 0) |
           (content == Batches::Content::Groundcover ? ChunkRow::IsGroundcover : 0) |
           (content == Batches::Content::FromSource ? ChunkRow::CanBeHidden : 0);
}

bool canShow(const Shown& shown, const render::Viewpoint& viewpoint, const render::Horizon& horizon) {
    const osg::BoundingBoxd& bounds = shown.batches->bounds;
    if (!shown.isActive && render::distance(viewpoint.eye, bounds) > shown.batches->longestRange) return false;
    const osg::Vec3f centre = bounds.center() - viewpoint.eye;
    const osg::Vec3f half = bounds._max - bounds.center();
    return viewpoint.sees(bounds) &&
           !horizon.hides({centre.x(), centre.y()}, osg::Vec2f(half.x(), half.y()).length(), centre.z() + half.z());
}

}  // namespace

DrawList makeDrawList(std::vector<Shown> shown, const render::Viewpoint& viewpoint, double cellSize,
                      render::Horizon horizon, std::uint32_t hiddenRevision) {
    std::erase_if(shown, [&](const Shown& one) { return !canShow(one, viewpoint, horizon); });
    std::ranges::stable_sort(shown, {}, &Shown::distance);

    DrawList list{.horizon = std::move(horizon), .hiddenRevision = hiddenRevision};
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
                             .flags = flagsOf(one),
                             .instanceCount = static_cast<std::uint32_t>(batches.instanceCount)});
    }
    return list;
}

Renderer::Renderer(render::Techniques& techniques, std::shared_ptr<Store> store, double errorPixels, bool multisampled)
    : store_(std::move(store)),
      errorPixels_(static_cast<float>(errorPixels)),
      culling_(techniques.make(techniqueFor({"cull.comp"}, false))),
      meshes_(techniques.make(techniqueFor({"instanced.vert", "mesh.frag"}, multisampled))),
      impostors_(techniques.make(techniqueFor({"impostors.comp"}, multisampled))),
      merged_(techniques.make(techniqueFor({"merged.vert", "mesh.frag"}, multisampled))) {}

void Renderer::cull(render::Gl& gl, DrawList& list) {
    std::size_t groups = 0;
    for (std::size_t i = 0; i < list.rows.size(); ++i) {
        ChunkRow& row = list.rows[i];
        row.firstGroup = static_cast<std::uint32_t>(groups);
        if (row.instanceCount > 0) row.firstInstance = static_cast<std::uint32_t>(*list.chunks[i]->gpu.instances);
        groups += groupsFor(row.instanceCount);
    }
    hasCulled_ = groups > 0 && gl.apply(*culling_);
    if (!hasCulled_) return;

    store_->prepareCommands(gl);
    const std::size_t modelLists = store_->models.count() * listsPerModel;
    const std::size_t lists = modelLists + store_->sheets.size() * listsPerSheet;
    gl.grow(lists_, (1 + lists) * 3 * sizeof(std::uint32_t));
    gl.zero(lists_);
    // An instance is in two lists while it fades from one level to the next.
    gl.grow(visible_, 2 * groups * groupSize * sizeof(VisibleInstance));
    scratchBytes_ = visible_.bytes;

    gl.streamStorage(Chunks, render::bytesOf(list.rows));
    gl.bindStorage(Instances, store_->instances.buffer());
    gl.bindStorage(Models, store_->models.buffer());
    gl.bindStorage(Lists, lists_);
    gl.bindStorage(Visible, visible_);
    gl.bindStorage(Commands, store_->commands.buffer());
    bindHiddenIds(gl, list);
    const float perInnerRadius = list.horizon.perInnerRadius();
    if (perInnerRadius > 0) gl.streamStorage(HorizonSlopes, render::bytesOf(list.horizon.slopes()));
    const auto run = [&](Stage stage, std::size_t groupCount) {
        const osg::Vec4f job =
            osg::Vec4d(stage, static_cast<double>(lists), static_cast<double>(store_->commands.count()), errorPixels_);
        gl.setUniform(2, std::array{job, osg::Vec4f(perInnerRadius, static_cast<float>(modelLists), 0, 0)});
        gl.dispatch(groupCount);
        gl.awaitCompute();
    };
    run(Count, groups);
    run(Allot, groupsFor(lists));
    run(Place, std::max(groups, groupsFor(store_->commands.count())));
}

void Renderer::leaveRoom(render::Gl& gl, std::size_t times) {
    store_->instances.leaveRoom(gl, times);
    gl.grow(visible_, store_->instances.buffer().bytes);
}

void Renderer::bindHiddenIds(render::Gl& gl, const DrawList& list) const {
    if (list.hiddenRevision > 0) gl.bindStorage(Hidden, store_->hiddenIds);
    gl.setUniform(1, static_cast<int>(list.hiddenRevision));
}

void Renderer::drawMeshes(render::Gl& gl, const DrawList& list) {
    drawInstanced(gl, list);
    drawMerged(gl, list);
}

void Renderer::drawInstanced(render::Gl& gl, const DrawList& list) {
    if (!hasCulled_ || !gl.apply(*meshes_)) return;
    if (!instancedArray_.name) {
        instancedArray_ = gl.makeVertexArray(
            vertexAttributesAnd({{4, Attribute::Float, offsetof(VisibleInstance, positionAndScale), 1},
                                 {4, Attribute::Snorm16, offsetof(VisibleInstance, rotation), 1},
                                 {4, Attribute::Unorm8, offsetof(VisibleInstance, tint), 1},
                                 {2, Attribute::Unorm16, offsetof(VisibleInstance, keep), 1},
                                 {2, Attribute::Float, offsetof(VisibleInstance, bend), 1}}));
    }
    gl.bind(instancedArray_);
    gl.bindVertices(0, store_->vertices.buffer(), sizeof(PackedVertex));
    gl.bindVertices(1, visible_, sizeof(VisibleInstance));
    gl.bindIndices(store_->indices.buffer());

    std::vector<bool> drawn(store_->groups.size());
    for (const auto& chunk : list.chunks) {
        for (const Finish* finish : chunk->instancedFinishes) {
            if (drawn[finish->group]) continue;
            drawn[finish->group] = true;
            const Store::Group& group = store_->groups[finish->group];
            finish->apply(gl);
            gl.drawIndirect(store_->commands.buffer(), group.firstCommand, group.commands.size());
        }
    }
}

void Renderer::drawImpostors(render::Gl& gl, const render::Target& target, const render::Viewpoint& viewpoint) {
    if (!hasCulled_ || store_->sheets.empty() || !gl.apply(*impostors_)) return;
    target.bindForCompute(gl);
    gl.bindStorage(Models, store_->models.buffer());
    gl.bindStorage(Lists, lists_);
    gl.bindStorage(Visible, visible_);
    std::size_t firstList = store_->models.count() * listsPerModel;
    for (const Store::Sheet& sheet : store_->sheets) {
        gl.bind(2, sheet.colors);
        gl.bind(3, sheet.shapes);
        const osg::Vec4f uniform =
            osg::Vec4d(sheet.pixels, sheet.pixels == foliagePixels, static_cast<double>(firstList), 0);
        gl.setUniform(1, std::array{uniform});
        // Only the GPU knows how much there is to draw. Its threads go round until all is done.
        gl.dispatch(groupsFor(std::size_t{1} * viewpoint.width * viewpoint.height / 8 + 1));
        firstList += listsPerSheet;
    }
    gl.awaitCompute();
    gl.countAlso(lists_, sizeof(std::uint32_t));
}

void Renderer::drawMerged(render::Gl& gl, const DrawList& list) {
    const auto isPlain = [](const auto& chunk) { return chunk->merged.empty(); };
    if (std::ranges::all_of(list.chunks, isPlain) || !gl.apply(*merged_)) return;
    bindHiddenIds(gl, list);
    if (!mergedArray_.name) {
        mergedArray_ = gl.makeVertexArray(vertexAttributesAnd({{4, Attribute::Float, offsetof(MergedVertex, anchor)},
                                                               {4, Attribute::Unorm8, offsetof(MergedVertex, tint)},
                                                               {4, Attribute::Unorm16, offsetof(MergedVertex, id)}}));
    }
    for (std::size_t i = 0; i < list.chunks.size(); ++i) {
        const Batches& chunk = *list.chunks[i];
        if (chunk.merged.empty()) continue;
        const ChunkRow& row = list.rows[i];
        gl.setUniform(2, std::array{row.clip, osg::Vec4f(row.origin, static_cast<float>(row.flags))});
        gl.bind(mergedArray_);
        gl.bindVertices(0, chunk.gpu.mergedVertices, sizeof(MergedVertex));
        for (const Batches::Merged& merged : chunk.merged) {
            merged.finish->apply(gl);
            gl.drawTriangles(merged.firstVertex, merged.vertexCount);
        }
    }
}

}  // namespace farshore::objects
