#include "components/water/renderer.hpp"

#include <cstring>
#include <utility>

#include "components/render/viewblock.hpp"
#include "components/world/onmap.hpp"

namespace farshore::water {
namespace {

// As in files/shaders/water.
enum Unit { Beds = 0, Pattern = 3, OwnSky, Depths = 11, Marks, Ripples };
enum Binding { Vertices, Commands, Words = 7 };

constexpr int anisotropy = 8;
constexpr std::uint32_t wavyIndices = 6 * GridBlock::wavyIntervals * GridBlock::wavyIntervals;

/// An index is its vertex: row x 256 + column. The first quad alone is a flat block.
std::vector<std::uint32_t> makeIndices() {
    constexpr int strip = 8;  // Quads across. Narrow strips meet each vertex again while it is still in the cache.
    std::vector<std::uint32_t> indices;
    for (int first = 0; first < GridBlock::wavyIntervals; first += strip) {
        for (int i = 0; i < strip * GridBlock::wavyIntervals; ++i) {
            const auto corner = static_cast<std::uint32_t>(i / strip * 256 + first + i % strip);
            indices.insert(indices.end(), {corner, corner + 1, corner + 257, corner, corner + 257, corner + 256});
        }
    }
    return indices;
}

}  // namespace

void Renderer::Art::follow(render::Gl& gl, const std::shared_ptr<const core::Mipmaps>& latest) {
    if (std::exchange(pixels, latest) == latest) return;
    texture = latest ? gl.makeTexture(*latest, {.repeats = true, .anisotropy = anisotropy}) : render::Texture();
}

Renderer::Renderer(render::Gl& gl, std::shared_ptr<Store> store, const core::Mipmaps& ripples)
    : store_(std::move(store)),
      uncut_(gl.techniques().make({{"water/sheet.vert", "water/sea.frag"}})),
      sheets_(gl.techniques().make({{"water/sheet.vert", "water/surface.frag"}})),
      rivers_(gl.techniques().make({{"water/river.vert", "water/surface.frag"}})),
      ripples_(gl.makeTexture(ripples, {.repeats = true, .anisotropy = anisotropy})),
      indices_(gl.makeBuffer(render::bytesOf(makeIndices()))),
      placeholder_(store_->insert(gl, {0})) {
    using render::Attribute;
    sheetArray_ =
        gl.makeVertexArray(std::array<Attribute, 6>{{{4, Attribute::Int, offsetof(GridBlock, first), 1},
                                                     {4, Attribute::Int, offsetof(GridBlock, gridMin), 1},
                                                     {4, Attribute::Float, offsetof(SheetBlock, origin), 1},
                                                     {4, Attribute::Float, offsetof(SheetBlock, cut), 1},
                                                     {2, Attribute::Int, offsetof(SheetBlock, lake), 1},
                                                     {1, Attribute::Float, offsetof(SheetBlock, margin), 1}}});
    riverArray_ = gl.makeVertexArray(std::array<Attribute, 3>{{{3, Attribute::Float, offsetof(RibbonVertex, position)},
                                                               {2, Attribute::Float, offsetof(RibbonVertex, flow)},
                                                               {3, Attribute::Float, offsetof(RibbonVertex, across)}}});
}

void Renderer::begin(render::Gl& gl, const Plan& plan, const osg::Vec3d& eye) {
    pattern_.follow(gl, plan.tuned->texture);
    sky_.follow(gl, plan.tuned->sky);

    Block block = plan.block;
    const double metres = 1 / plan.shore->source->info().unitsPerMetre;
    for (std::size_t i = 0; i < block.windows.size(); ++i) {
        const std::shared_ptr<const Page>& page = plan.pages.pages.at(i);
        if (!page || !page->range) continue;
        const osg::Vec2d corner = (page->window.min - world::onMap(eye)) * metres;
        block.windows.at(i) = osg::Vec4d(corner.x(), corner.y(), 1 / (page->window.size().x() * metres),
                                         static_cast<double>(*page->range));
    }
    render::bindBlock(gl, block);
}

void Renderer::placeShapes(render::Gl& gl, std::vector<SheetBlock>& blocks, const world::Waters& waters) {
    shapes_.resize(waters.lakeShapes().size());
    for (SheetBlock& block : blocks) {
        if (block.lake < 0) continue;
        render::Arena::Range& range = shapes_.at(block.lake);
        if (!range) {
            const std::vector<std::int8_t>& steps = waters.lakeShapes()[block.lake].steps;
            std::vector<std::uint32_t> words((steps.size() + 3) / 4);
            std::memcpy(words.data(), steps.data(), steps.size());
            range = store_->insert(gl, words);
        }
        block.lake = static_cast<std::int32_t>(*range);
    }
}

void Renderer::draw(render::Gl& gl, Plan& plan, const render::Target& target, Pictures& pictures) {
    if (!pictures.beds.texture.name) {
        pictures = {gl.makeFramebuffer(render::Framebuffer::Surfaces, target.width, target.height),
                    gl.makeCanvas({target.width, target.height, target.isMultisampled() ? 2 : 1, false, 1, 1},
                                  render::Canvas::FourHalves)};
    }
    Sheets& sheets = plan.sheets;
    if (!sheets.hasTriangles() || !gl.apply(*uncut_)) return;
    placeShapes(gl, sheets.wavy, plan.shore->waters);
    placeShapes(gl, sheets.flat, plan.shore->waters);
    gl.begin(pictures.surface);
    gl.bindStorage(Words, store_->buffer());
    drawSheets(gl, sheets.uncut, wavyIndices);
    if (!(sheets.wavy.empty() && sheets.flat.empty()) && gl.apply(*sheets_)) {
        drawSheets(gl, sheets.wavy, wavyIndices);
        drawSheets(gl, sheets.flat, 6);
    }
    if (!sheets.rivers.empty() && gl.apply(*rivers_)) drawRivers(gl, sheets.rivers);
    gl.end();
}

void Renderer::drawSheets(render::Gl& gl, std::span<const SheetBlock> blocks, std::uint32_t indices) {
    if (blocks.empty()) return;
    const render::DrawCommand command{.indexCount = indices,
                                      .instanceCount = static_cast<std::uint32_t>(blocks.size())};
    gl.cullBackFaces(false);
    gl.bind(sheetArray_);
    gl.bindVertices(1, gl.streamStorage(Vertices, render::bytesOf(blocks)), sizeof(SheetBlock));
    gl.bindIndices(indices_);
    gl.drawIndirect(gl.streamStorage(Commands, render::bytesOf(command)), 0, 1);
}

void Renderer::drawRivers(render::Gl& gl, const std::vector<RibbonVertex>& vertices) {
    gl.cullBackFaces(false);
    gl.bind(riverArray_);
    gl.bindVertices(0, gl.streamStorage(Vertices, render::bytesOf(vertices)), sizeof(RibbonVertex));
    gl.drawTriangles(0, vertices.size());
}

void Renderer::bindForCrossing(render::Gl& gl, const Pictures& pictures) const {
    gl.bindStorage(Words, store_->buffer());
    gl.bind(Depths, pictures.surface.name ? pictures.surface.depth : ripples_);
    gl.bind(Marks, pictures.surface.name ? pictures.surface.color : ripples_);
    gl.bind(Ripples, ripples_);
}

void Renderer::bindForShading(render::Gl& gl, const Pictures& pictures) const {
    bindForCrossing(gl, pictures);
    gl.bind(Beds, pictures.beds.texture);
    gl.bind(Pattern, pattern_.pixels ? pattern_.texture : ripples_);
    gl.bind(OwnSky, sky_.pixels ? sky_.texture : ripples_);
    gl.setUniform(4, gl.anisotropy(anisotropy));
}

}  // namespace farshore::water
