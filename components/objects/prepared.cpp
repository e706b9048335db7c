#include "components/objects/prepared.hpp"

#include <algorithm>
#include <cmath>

#include "components/objects/cutout.hpp"

namespace farshore::objects {
namespace {

/// At a tolerance of one pixel, an impostor takes over when the model is this many pixels across.
constexpr float impostorPixels = Impostor::pixels * 1.1F;

/// Meshes of cut-out cards do not simplify, and they fill each pixel many times over.
bool wantsImpostor(const world::Model& model, const std::vector<Level>& levels) {
    std::size_t cutOutIndices = 0;
    for (const world::Part& part : model.parts) {
        if (part.material->alpha != world::Alpha::Opaque) cutOutIndices += part.indices.size();
    }
    return cutOutIndices > std::size_t{3} * 24 && levels.back().from == 0;
}

template <class Values>
std::size_t bytesIn(const Values& values) {
    return render::bytesOf(values).size();
}

}  // namespace

PackedVertex pack(const world::Vertex& vertex, core::Rgba materialColor) {
    const auto snorm = [](float value) {
        return static_cast<std::int8_t>(std::lround(std::clamp(value, -1.0F, 1.0F) * 127));
    };
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    const core::Rgba& color = vertex.color;
    return {vertex.position,
            {snorm(vertex.normal.x()), snorm(vertex.normal.y()), snorm(vertex.normal.z())},
            vertex.uv,
            {times(color.r, materialColor.r), times(color.g, materialColor.g), times(color.b, materialColor.b),
             times(color.a, materialColor.a)}};
}

void PreparedModel::addLevel(float error, float from) {
    levels_.error.at(levels_.levels) = error;
    levels_.from.at(levels_.levels++) = from;
}

void PreparedModel::addDraw(std::size_t finish, const std::vector<std::uint32_t>& indices, std::size_t firstVertex) {
    if (indices.empty()) return;
    const std::uint32_t list = row * listsPerModel + levels_.levels - 1;
    auto& draws = geometry_.draws;
    if (draws.empty() || draws.back().second.list != list || finishes[draws.back().first] != finishes[finish]) {
        draws.push_back({finish, {.firstIndex = static_cast<std::uint32_t>(geometry_.indices.size()), .list = list}});
    }
    draws.back().second.indexCount += static_cast<std::uint32_t>(indices.size());
    for (const std::uint32_t index : indices)
        geometry_.indices.push_back(index + static_cast<std::uint32_t>(firstVertex));
}

void PreparedModel::upload(render::Gl& gl) {
    const std::uint32_t firstVertex = store_->vertices.append(gl, geometry_.vertices);
    const std::uint32_t firstIndex = store_->indices.append(gl, geometry_.indices);
    store_->models.write(gl, row, {levels_});
    for (auto [finish, command] : geometry_.draws) {
        command.firstVertex = firstVertex;
        command.firstIndex += firstIndex;
        store_->groups[finishes[finish]->group].commands.push_back(command);
    }
    geometry_ = {};
}

ModelLibrary::ModelLibrary(const world::WorldSource& source, int anisotropy, bool simplify)
    : source_(source), anisotropy_(anisotropy), simplify_(simplify) {}

const std::shared_ptr<PreparedModel>& ModelLibrary::get(world::ModelId id) const {
    return byId_.get(id, [&] {
        std::shared_ptr<const world::Model> model = source_.readModel(id);
        return byModel_.get(model.get(), [&] { return prepare(model); });
    });
}

std::shared_ptr<PreparedModel> ModelLibrary::prepare(std::shared_ptr<const world::Model> model) const {
    auto prepared = std::make_shared<PreparedModel>();
    prepared->store_ = store_;
    prepared->row = rows_++;
    prepared->levels_.bound = osg::Vec4f(model->bound.center(), model->bound.radius());

    std::vector<std::size_t> firstVertices;
    for (const world::Part& part : model->parts) {
        firstVertices.push_back(prepared->geometry_.vertices.size());
        prepared->finishes.push_back(finishOf(*part.material));
        for (const world::Vertex& vertex : part.vertices)
            prepared->geometry_.vertices.push_back(pack(vertex, part.material->color));
    }

    const std::vector<Level> levels = makeLevels(*model);
    const bool hasImpostor = simplify_ && wantsImpostor(*model, levels);
    const float impostorError = 2 * model->bound.radius() / impostorPixels;
    for (const Level& level : levels) {
        if (level.error > 0 && (!simplify_ || (hasImpostor && level.error > 0.7F * impostorError))) break;
        prepared->addLevel(level.error, level.from);
        for (std::size_t part = 0; part < level.indices.size(); ++part) {
            prepared->addDraw(part, level.indices[part], firstVertices[part]);
        }
    }
    prepared->model = std::move(model);
    if (hasImpostor) {
        prepared->addLevel(impostorError, 0);
        addImpostor(*prepared);
    }

    prepared->needs.assign(prepared->finishes.begin(), prepared->finishes.end());
    prepared->bytes = bytesIn(prepared->geometry_.vertices) + bytesIn(prepared->geometry_.indices);
    return prepared;
}

void ModelLibrary::addImpostor(PreparedModel& prepared) const {
    Impostor impostor = bakeImpostor(*prepared.model);
    auto finish = std::make_shared<Finish>(
        std::make_shared<Picture>(std::move(impostor.colors), render::TextureShape{}),
        std::make_shared<Picture>(std::move(impostor.normals), render::TextureShape{}), store_);
    finish->isImpostor = true;
    finish->impostorBound = prepared.levels_.bound;
    finish->impostorSize = {impostor.radius, impostor.halfHeight};
    prepared.finishes.push_back(std::move(finish));
    prepared.levels_.endsInImpostor = 1;

    std::vector<PackedVertex>& vertices = prepared.geometry_.vertices;
    prepared.addDraw(prepared.finishes.size() - 1, {0, 1, 2, 2, 1, 3}, vertices.size());
    for (const float y : {-1.0F, 1.0F}) {
        for (const float x : {-1.0F, 1.0F}) vertices.push_back({.position = {x, y, 0}});
    }
}

std::shared_ptr<Finish> ModelLibrary::finishOf(const world::Material& material) const {
    const bool isCutOut = material.alpha == world::Alpha::CutOut;
    const float cutoff = isCutOut ? material.cutoff : 0;
    const std::shared_ptr<Picture> color = pictureOf(material.texture, cutoff);
    const std::shared_ptr<Picture> normals = material.normalMap ? pictureOf(material.normalMap, 0) : nullptr;
    const int flags = (material.unlit ? Finish::IsUnlit : 0) | (material.team ? Finish::IsTeam : 0) |
                      (isCutOut ? Finish::IsCutOut : 0) |
                      (material.alpha == world::Alpha::Blend ? Finish::IsBlended : 0);
    return finishes_.get({color.get(), normals.get(), flags, cutoff, material.twoSided}, [&] {
        auto finish = std::make_shared<Finish>(color, normals, store_);
        finish->flags |= flags;
        finish->cutoff = cutoff;
        finish->twoSided = material.twoSided;
        return finish;
    });
}

std::shared_ptr<Picture> ModelLibrary::pictureOf(const ImagePointer& image, float cutoff) const {
    return pictures_.get({image, cutoff}, [&] {
        core::Image pixels = image ? *image : core::Image(1, 1);
        std::vector<core::Mipmaps> layers;
        layers.push_back(cutoff > 0 ? cutOutMipmaps(std::move(pixels), cutoff) : core::mipmapped(std::move(pixels)));
        return std::make_shared<Picture>(
            std::move(layers), render::TextureShape{.repeats = true, .anisotropy = cutoff > 0 ? 1 : anisotropy_});
    });
}

}  // namespace farshore::objects
