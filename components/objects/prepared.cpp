#include "components/objects/prepared.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <osg/Vec4d>

namespace farshore::objects {
namespace {

template <class Values>
std::size_t bytesIn(const Values& values) {
    return render::bytesOf(values).size();
}

float longestEdge(const world::Part& part) {
    float squared = 0;
    for (std::size_t i = 0; i < part.indices.size() / 3 * 3; ++i) {
        const std::size_t next = i % 3 == 2 ? i - 2 : i + 1;
        const osg::Vec3f edge = part.vertices[part.indices[i]].position - part.vertices[part.indices[next]].position;
        squared = std::max(squared, edge.length2());
    }
    return std::sqrt(squared);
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
    if (geometry_.indices.empty()) geometry_.indices.push_back(0);  // No range is empty.
    taken_.vertices = store_->vertices.insert(gl, geometry_.vertices);
    taken_.indices = store_->indices.insert(gl, geometry_.indices);
    if (const std::optional<Impostor>& impostor = geometry_.impostor) {
        taken_.impostor = store_->addImpostor(gl, *impostor);
        const auto layer = static_cast<double>(*taken_.impostor.index);
        levels_.impostor = osg::Vec4d(impostor->radius, impostor->halfHeight, layer, impostor->pixels());
        levels_.sheet = static_cast<std::uint32_t>(taken_.impostor.sheet + 1);
    }
    std::vector<Store::Draw> draws;
    for (auto [finish, command] : geometry_.draws) {
        command.firstVertex = static_cast<std::uint32_t>(*taken_.vertices);
        command.firstIndex += static_cast<std::uint32_t>(*taken_.indices);
        if (finishes[finish]->canSplat()) command.list |= isSplattable;
        draws.push_back({finishes[finish]->group(), command});
    }
    store_->setModel(gl, row, levels_, std::move(draws));
    geometry_ = {};
}

ModelLibrary::ModelLibrary(const world::WorldSource& source, int anisotropy, Bake bake)
    : source_(source), anisotropy_(anisotropy), bake_(std::move(bake)) {}

std::shared_ptr<PreparedModel> ModelLibrary::get(world::ModelId id) const {
    const std::shared_ptr<const world::Model>& model = read_.get(id, [&] { return source_.readModel(id); });
    return models_.get(model.get(), [&] {
        std::shared_ptr<PreparedModel> prepared = prepare(model);
        const std::scoped_lock lock(keeping_);
        return kept_.emplace_back(std::move(prepared));
    });
}

std::shared_ptr<PreparedModel> ModelLibrary::peek(world::ModelId id) const {
    const std::shared_ptr<const world::Model>* model = read_.peek(id);
    return model != nullptr ? models_.peek(model->get()) : nullptr;
}

bool ModelLibrary::dropUnused() {
    constexpr std::size_t mostAtOnce = 64;  // So that no frame is late for it.
    const std::scoped_lock lock(keeping_);
    const std::size_t before = kept_.size();
    for (std::size_t left = std::min(before, mostAtOnce); left > 0; --left) {
        nextToDrop_ %= kept_.size();
        std::shared_ptr<PreparedModel>& model = kept_[nextToDrop_];
        // Its count of users would not do, since a worker may take it at any moment.
        const std::weak_ptr weak = std::exchange(model, nullptr);
        model = weak.lock();
        if (model) {
            ++nextToDrop_;
        } else {
            std::swap(model, kept_.back());
            kept_.pop_back();
        }
    }
    return kept_.size() < before;
}

std::shared_ptr<PreparedModel> ModelLibrary::prepare(std::shared_ptr<const world::Model> model) const {
    auto prepared = std::make_shared<PreparedModel>();
    prepared->store_ = store_;
    prepared->taken_.row = store_->takeRow();
    prepared->row = static_cast<std::uint32_t>(*prepared->taken_.row);
    prepared->levels_.bound = osg::Vec4f(model->bound.center(), model->bound.radius());

    std::vector<std::size_t> firstVertices;
    for (const world::Part& part : model->parts) {
        firstVertices.push_back(prepared->geometry_.vertices.size());
        prepared->finishes.push_back(finishOf(*part.material));
        if (float& widest = prepared->levels_.widestCutOut; prepared->finishes.back()->canSplat())
            widest = std::max(widest, longestEdge(part));
        for (const world::Vertex& vertex : part.vertices) {
            prepared->geometry_.vertices.push_back(pack(vertex, part.material->color));
            prepared->levels_.top = std::max(prepared->levels_.top, vertex.position.z());
        }
    }

    Baked baked = bake_ ? bake_(*model, Thrift{source_.info().modelCount > manyModels}) : Baked{ownLevels(*model)};
    for (const Level& level : baked.levels) {
        prepared->addLevel(level.error, level.from);
        for (std::size_t part = 0; part < level.indices.size(); ++part) {
            prepared->addDraw(part, level.indices[part], firstVertices[part]);
        }
    }
    prepared->bytes = bytesIn(prepared->geometry_.vertices) + bytesIn(prepared->geometry_.indices);
    if (baked.impostor) {
        prepared->addLevel(baked.impostorError, 0);
        prepared->bytes += 2 * core::byteSize(baked.impostor->colors);
        prepared->geometry_.impostor = std::move(baked.impostor);
    }
    prepared->model = std::move(model);
    prepared->needs.assign(prepared->finishes.begin(), prepared->finishes.end());
    return prepared;
}

std::shared_ptr<Finish> ModelLibrary::finishOf(const world::Material& material) const {
    const bool isCutOut = material.alpha == world::Alpha::CutOut;
    const bool isAdditive = material.alpha == world::Alpha::Add;
    const float cutoff = isCutOut ? material.cutoff : 0;
    const int flags = (material.unlit || isAdditive ? Finish::IsUnlit : 0) | (material.team ? Finish::IsTeam : 0) |
                      (isCutOut ? Finish::IsCutOut : 0) | (isAdditive ? Finish::IsAdditive : 0) |
                      (material.alpha == world::Alpha::Blend ? Finish::IsBlended : 0);
    return finishes_.get({material.texture, material.normalMap, flags, cutoff, material.twoSided}, [&] {
        auto finish = std::make_shared<Finish>(pictureOf(material.texture, cutoff),
                                               material.normalMap ? pictureOf(material.normalMap, 0) : nullptr, store_);
        finish->flags |= flags;
        finish->cutoff = cutoff;
        finish->twoSided = material.twoSided;
        return finish;
    });
}

std::shared_ptr<Picture> ModelLibrary::pictureOf(const world::Texture& texture, float cutoff) const {
    return pictures_.get({texture, cutoff}, [&] {
        return std::make_shared<Picture>(
            texelsOf(texture, cutoff),
            render::TextureShape{.repeats = true, .anisotropy = cutoff > 0 ? 1 : anisotropy_});
    });
}

}  // namespace farshore::objects
