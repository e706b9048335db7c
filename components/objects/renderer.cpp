#include "components/objects/renderer.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <osg/Vec4d>

namespace farshore::objects {
namespace {

// As in objects/cull.comp.
enum Binding { Chunks, Instances, Models, Lists, Visible, Commands, Hidden, HorizonSlopes };
enum CutOutBinding { Vertices, Indices };  // In objects/cutouts.comp, which keeps the others that culling bound.
enum Stage { Count, Allot, Place };
constexpr std::size_t groupSize = 64;
constexpr int softwareGroups = 16;  ///< On llvmpipe, a thread with nothing to do costs as much as any.
constexpr std::size_t wordsPerList = 5;

/// Triangles up to this many pixels wide are quicker to splat than to rasterise.
float widestSplat(const render::Gl& gl) {
    return gl.isSoftware() ? 3 : 512;
}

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

using Into = render::Technique::Into;

std::vector<std::string> withLayouts(std::vector<std::string> defines) {
    const auto define = [&](const char* name, auto value) { defines.push_back(fmt::format("{} {}", name, value)); };
    define("LISTS_PER_MODEL", listsPerModel);
    define("LISTS_PER_SHEET", listsPerSheet);
    define("AZIMUTHS", Impostor::azimuths);
    define("ELEVATIONS", Impostor::elevations);
    define("ELEVATION_STEP", Impostor::elevationStep);
    define("HORIZON_RINGS", render::Horizon::rings);
    define("HORIZON_DIRECTIONS", render::Horizon::directions);
    return defines;
}

bool isAdditive(const Finish* finish) {
    return (finish->flags & Finish::IsAdditive) != 0;
}

bool hasGlows(const std::shared_ptr<const Batches>& chunk) {
    return std::ranges::any_of(chunk->instancedFinishes, isAdditive) ||
           std::ranges::any_of(chunk->merged, isAdditive, &Batches::Merged::finish);
}

}  // namespace

Renderer::Renderer(render::Techniques& techniques, std::shared_ptr<Store> store, const settings::Settings& settings,
                   const look::Effects& effects)
    : store_(std::move(store)),
      errorPixels_(static_cast<float>(settings.look.objectError)),
      viewingDistance_(static_cast<float>(settings.camera.viewingDistance)) {
    const auto make = [&](std::vector<std::string> files, Into into = Into::Surfaces) {
        for (std::string& file : files) file.insert(0, "objects/");
        const bool hasSamples = into == Into::Surfaces && settings.video.antialiasing > 1;
        return techniques.make({std::move(files), withLayouts(effects.defines), into, hasSamples});
    };
    const auto passOf = [&](const char* fragments, Into into) {
        return Pass{make({"instanced.vert", fragments}, into), make({"merged.vert", fragments}, into),
                    into == Into::Glows};
    };
    culling_ = make({"cull.comp"});
    if (settings.video.antialiasing <= 1 && errorPixels_ > 0) cutOuts_ = make({"cutouts.comp"});
    impostors_ = make({"impostors.comp"});
    surfaces_ = passOf("mesh.frag", Into::Surfaces);
    glows_ = passOf("glow.frag", Into::Glows);
    if (!effects.objectShadows) return;
    shadows_ = passOf("shadow.frag", Into::ShadowMap);
    impostorShadows_ = make({"impostorshadow.vert", "impostorshadow.frag"}, Into::ShadowMap);
}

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

    finishes_ = finishesIn(list);
    store_->prepareCommands(gl);
    const std::size_t modelLists = store_->firstListOf(0);
    const std::size_t lists = store_->firstListOf(store_->sheets.size());
    gl.grow(lists_, (1 + lists) * wordsPerList * sizeof(std::uint32_t));
    gl.zero(lists_);
    // An instance is in two lists while it fades from one level to the next.
    gl.grow(visible_, 2 * groups * groupSize * sizeof(VisibleInstance));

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
        gl.setUniform(2, std::array{job, osg::Vec4f(perInnerRadius, static_cast<float>(modelLists), viewingDistance_,
                                                    cutOuts_ ? widestSplat(gl) : 0)});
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
    draw(gl, list, surfaces_);
}

void Renderer::drawWires(render::Gl& gl, const DrawList& list) {
    const auto make = [&](const char* vertices) {
        return gl.techniques().make({{vertices, "objects/wire.frag"}, {}, Into::Wires});
    };
    if (!wires_.instanced) wires_ = {make("objects/instanced.vert"), make("objects/merged.vert")};
    draw(gl, list, wires_);
}

bool Renderer::drawGlows(render::Gl& gl, const DrawList& list, render::Target& target,
                         const std::function<void()>& bindBehind) {
    if (std::ranges::none_of(list.chunks, hasGlows) || !gl.apply(*glows_.instanced)) return false;
    target.beginGlows(gl);
    draw(gl, list, glows_, bindBehind);
    gl.end();
    return true;
}

void Renderer::drawShadows(render::Gl& gl, const DrawList& list, const render::Framebuffer& maps, int layer) {
    static_cast<void>(gl.apply(*shadows_.instanced));  // The clear needs its state, linked or not.
    gl.begin(maps, layer);
    draw(gl, list, shadows_);
    drawImpostorShadows(gl);
}

void Renderer::draw(render::Gl& gl, const DrawList& list, const Pass& pass, const std::function<void()>& bindBehind) {
    const auto apply = [&](const osg::StateSet& technique) {
        const bool isLinked = gl.apply(technique);
        if (isLinked && bindBehind) bindBehind();
        return isLinked;
    };
    const auto hasMerged = [](const auto& chunk) { return !chunk->merged.empty(); };
    if (hasCulled_ && apply(*pass.instanced)) drawInstanced(gl, pass.isAdditive);
    if (std::ranges::any_of(list.chunks, hasMerged) && apply(*pass.merged)) drawMerged(gl, list, pass.isAdditive);
}

void Renderer::drawInstanced(render::Gl& gl, bool additive) {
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

    for (const Finish* finish : finishes_) {
        if (isAdditive(finish) != additive) continue;
        const Store::Group& group = store_->groups[finish->group()];
        finish->apply(gl);
        gl.drawIndirect(store_->commands.buffer(), group.firstCommand, group.commands.size());
    }
}

std::vector<const Finish*> Renderer::finishesIn(const DrawList& list) const {
    std::vector<const Finish*> finishes;
    std::vector<bool> isListed(store_->groups.size());
    for (const auto& chunk : list.chunks) {
        for (const Finish* finish : chunk->instancedFinishes) {
            if (!isListed[finish->group()]) finishes.push_back(finish);
            isListed[finish->group()] = true;
        }
    }
    return finishes;
}

void Renderer::splatCutOuts(render::Gl& gl, const render::Target& target) {
    if (!hasCulled_ || !cutOuts_ || std::ranges::none_of(finishes_, &Finish::canSplat) || !gl.apply(*cutOuts_)) return;
    target.bindForReading(gl);
    gl.bindStorage(Vertices, store_->vertices.buffer());
    gl.bindStorage(Indices, store_->indices.buffer());
    for (const Finish* finish : finishes_) {
        if (!finish->canSplat()) continue;
        const Store::Group& group = store_->groups[finish->group()];
        finish->apply(gl);
        const auto commands = static_cast<double>(group.commands.size());
        const osg::Vec4f job =
            osg::Vec4d(static_cast<double>(group.firstCommand), commands, gl.isSoftware() ? 1 : groupSize, 0);
        gl.setUniform(1, std::array{job});
        // Only the GPU knows how much there is to draw. Its threads go round until all is done.
        const auto rows = static_cast<int>(std::clamp(commands, 1.0, 256.0));
        gl.dispatch(gl.isSoftware() ? softwareGroups : std::min(16384 / rows, 1024), rows);
    }
    gl.awaitCompute();
}

void Renderer::bindSheet(render::Gl& gl, std::size_t sheet) const {
    const Store::Sheet& views = store_->sheets[sheet];
    gl.bind(2, views.colors);
    gl.bind(3, views.shapes);
    const auto firstList = static_cast<double>(store_->firstListOf(sheet));
    gl.setUniform(1, std::array{osg::Vec4f(osg::Vec4d(views.pixels, views.pixels == foliagePixels, firstList, 0))});
}

void Renderer::drawImpostors(render::Gl& gl, const render::Target& target) {
    if (!hasCulled_) return;
    gl.countAlso(lists_, sizeof(std::uint32_t));
    if (store_->sheets.empty() || !gl.apply(*impostors_)) return;
    target.bindForReading(gl);
    gl.bindStorage(Models, store_->models.buffer());
    gl.bindStorage(Lists, lists_);
    gl.bindStorage(Visible, visible_);
    for (std::size_t sheet = 0; sheet < store_->sheets.size(); ++sheet) {
        bindSheet(gl, sheet);
        // Only the GPU knows how much there is to draw. Its threads go round until all is done.
        gl.dispatch(gl.isSoftware() ? softwareGroups : groupsFor(1UZ * target.width * target.height / 8 + 1));
    }
    gl.awaitCompute();
}

void Renderer::drawImpostorShadows(render::Gl& gl) {
    if (!hasCulled_ || store_->sheets.empty() || !gl.apply(*impostorShadows_)) return;
    if (!quadArray_.name) {
        quadArray_ = gl.makeVertexArray(
            std::array<Attribute, 5>{{{4, Attribute::Float, offsetof(VisibleInstance, positionAndScale), 1},
                                      {4, Attribute::Snorm16, offsetof(VisibleInstance, rotation), 1},
                                      {2, Attribute::Unorm16, offsetof(VisibleInstance, keep), 1},
                                      {2, Attribute::Float, offsetof(VisibleInstance, bend), 1},
                                      {1, Attribute::Int, offsetof(VisibleInstance, model), 1}}});
    }
    gl.bind(quadArray_);
    gl.bindVertices(1, visible_, sizeof(VisibleInstance));
    gl.bindIndices(store_->indices.buffer());
    gl.cullBackFaces(false);
    for (std::size_t sheet = 0; sheet < store_->sheets.size(); ++sheet) {
        bindSheet(gl, sheet);
        gl.drawIndirect(store_->commands.buffer(), store_->sheets[sheet].command, 1);
    }
}

void Renderer::drawMerged(render::Gl& gl, const DrawList& list, bool additive) {
    bindHiddenIds(gl, list);
    if (!mergedArray_.name) {
        mergedArray_ =
            gl.makeVertexArray(vertexAttributesAnd({{4, Attribute::Float, offsetof(MergedVertex, anchor)},
                                                    {4, Attribute::Unorm8, offsetof(MergedVertex, tint)},
                                                    {4, Attribute::Unorm16, offsetof(MergedVertex, id)},
                                                    {1, Attribute::Float, offsetof(MergedVertex, onceSplit)}}));
    }
    for (std::size_t i = 0; i < list.chunks.size(); ++i) {
        const Batches& chunk = *list.chunks[i];
        if (chunk.merged.empty()) continue;
        const ChunkRow& row = list.rows[i];
        gl.setUniform(5, std::array{row.clip, osg::Vec4f(row.origin, static_cast<float>(row.flags)),
                                    osg::Vec4f(row.player.x(), row.player.y(), row.cellsPerUnit, row.splitting)});
        gl.bind(mergedArray_);
        gl.bindVertices(0, chunk.gpu.mergedVertices, sizeof(MergedVertex));
        for (const Batches::Merged& merged : chunk.merged) {
            if (isAdditive(merged.finish) != additive) continue;
            merged.finish->apply(gl);
            gl.drawTriangles(merged.firstVertex, merged.vertexCount);
        }
    }
}

}  // namespace farshore::objects
