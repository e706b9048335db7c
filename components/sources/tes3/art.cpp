#include "components/sources/tes3/art.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include <osg/BoundingBox>

#include "components/sources/assets/assimpreader.hpp"
#include "components/sources/assets/parts.hpp"
#include "components/sources/tes3/cells.hpp"
#include "components/sources/tes3/nifparts.hpp"

namespace farshore::sources::tes3 {
namespace {

/// Where a `_dist` mesh takes over: about the reach of the active grid.
constexpr auto farLevelFrom = static_cast<float>(1.5 * cellSize);

/// OpenMW judges an object's size once, from where the eye was when it built the chunk, and then shows it whole. With
/// this allowance, ours has faded in by there.
constexpr float sizeAllowance = 1.25F;

/// OpenMW judges a model's size by the sphere that OSG gives it, which is round its box.
world::Model modelOf(const std::string& file, std::vector<world::Part> parts) {
    world::Model model(file, std::move(parts));
    osg::BoundingBoxf box;
    for (const world::Part& part : model.parts) {
        for (const world::Vertex& vertex : part.vertices) box.expandBy(vertex.position);
    }
    if (box.valid()) model.leastRadius = box.radius() * sizeAllowance;
    return model;
}

core::Image upsideDown(core::Image image) {
    for (int row = 0; row < image.height / 2; ++row) {
        std::swap_ranges(&image.at(0, row), &image.at(0, row) + image.width, &image.at(0, image.height - 1 - row));
    }
    return image;
}

/// Without materials.
assets::Contents bareNif(std::string_view bytes, const std::string& file) {
    std::vector<world::Part> parts;
    for (NifPart& shape : readNif(bytes, file).parts) parts.push_back(std::move(shape.part));
    return {assets::tidied(std::move(parts), file)};
}

assets::Library::Texture ownTexture(const NifPixels& pixels, const assets::ModelFile& file) {
    try {
        return file.library.share(decodeNifPixels(pixels, file.name));
    } catch (const core::InputError& error) {
        file.library.warn(error.what(), {});
        return file.library.share(assets::standInImage());
    }
}

/// In these files a normal map's green points down.
void turnGreenUp(core::Rgba& normal) {
    normal.g = 255 - normal.g;
}

assets::Contents texturedNif(const assets::ModelFile& file, Encoding encoding) {
    NifModel nif = readNif(file.bytes, file.name);
    std::vector<world::Part> parts;
    std::map<const void*, assets::Library::Texture> decoded;  // By where the pixels are.
    for (auto& [part, material, texture, pixels] : nif.parts) {
        if (!texture.empty()) material.texture = file.library.textureOf(file.name, toUtf8(texture, encoding));
        if (pixels) {
            assets::Library::Texture& own = decoded[pixels->data.bytes.data()];
            if (!own) own = ownTexture(*pixels, file);
            material.texture = own;
        }
        part.material = file.library.share(material, material.alpha, part.vertices);
        parts.push_back(std::move(part));
    }
    return {std::move(parts), std::move(nif.collision), nif.lightPosition};
}

std::map<std::string, assets::Reader> readers(Encoding encoding) {
    return {{".nif", [encoding](const assets::ModelFile& file) { return texturedNif(file, encoding); }},
            {".dae", assets::readWithAssimpUnscaled}};
}

}  // namespace

/// Remembers each model's textures, since a material does not know its texture's name.
class Art::Files : public assets::FileAccess {
public:
    explicit Files(Vfs tree) : vfs(std::move(tree)) {}

    [[nodiscard]] std::string read(const std::string& name) const override { return vfs.read(name); }

    [[nodiscard]] std::string resolve(const std::string& wanted, const std::string& model) const override {
        std::string file = vfs.textureFile(wanted);
        const std::string beside = normalName(model + "/../" + wanted);
        if (!vfs.contains(file) && vfs.contains(beside)) file = beside;
        const std::scoped_lock lock(mutex_);
        textures_[model].insert(file);
        return file;
    }

    [[nodiscard]] std::set<std::string> texturesOf(const std::string& model) const {
        const std::scoped_lock lock(mutex_);
        return textures_[model];
    }

    const Vfs vfs;

private:
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::set<std::string>> textures_;
};

Art::Art(Vfs vfs, Encoding encoding, const settings::Settings& settings, const core::Log& log)
    : files_(std::make_shared<Files>(std::move(vfs))),
      shaders_(settings.shaders),
      library_(log, {files_, readers(encoding), unitsPerMetre, settings.paging.maxTextureSize}) {}

template <class Read>
assets::Contents Art::withFarLevel(const std::string& file, const Read& read) const {
    assets::Contents contents = read(file);
    const std::string farFile = withSuffix(file, "_dist");
    if (!files_->vfs.contains(farFile)) return contents;
    try {
        assets::Contents far = read(farFile);
        for (world::Part& part : contents.parts) part.furthest = std::min(part.furthest, farLevelFrom);
        for (world::Part& part : far.parts) {
            part.nearest = std::max(part.nearest, farLevelFrom);
            contents.parts.push_back(std::move(part));
        }
        std::erase_if(contents.parts, [](const world::Part& part) { return part.nearest >= part.furthest; });
    } catch (const core::InputError& error) {
        library_.warn(error.what(), file);
    }
    return contents;
}

/// With the normal maps that are found by name.
assets::Contents Art::dressed(const std::string& file) const {
    assets::Contents contents = library_.read(file);
    if (!shaders_.autoUseObjectNormalMaps) return contents;
    for (const std::string& name : files_->texturesOf(file)) {
        const std::optional<std::string> normals = normalMapOf(name);
        if (!normals) continue;
        const assets::Library::Texture normalMap = library_.edited(library_.texture(*normals), turnGreenUp);
        const assets::Library::Texture texture = library_.texture(name);
        for (world::Part& part : contents.parts) {
            world::Material material = *part.material;
            if (material.texture != texture || material.normalMap) continue;
            material.normalMap = normalMap;
            part.material = library_.share(std::move(material));
        }
    }
    return contents;
}

const Art::Mesh& Art::mesh(const std::string& file) const {
    return meshes_.get(file, [&]() -> Mesh {
        if (file.empty()) return {std::make_shared<world::Model>()};
        try {
            auto [parts, collision, lightPosition, lights] =
                withFarLevel(file, [this](const std::string& level) { return dressed(level); });
            auto model = std::make_shared<world::Model>(modelOf(file, std::move(parts)));
            model->collision = std::move(collision);
            model->lights = std::move(lights);
            return {std::move(model), lightPosition};
        } catch (const core::InputError&) {
            return {library_.model(file)};  // Which warns, and is the stand-in.
        }
    });
}

std::shared_ptr<const world::Model> Art::model(const Appearance& appearance) const {
    const Mesh& plain = mesh(appearance.file);
    if (appearance.glow.radius == 0) return plain.model;
    return lamps_.get(appearance, [&] {
        auto lamp = std::make_shared<world::Model>(*plain.model);
        const auto [red, green, blue] = appearance.glow.color;
        lamp->lights.push_back({plain.lightPosition, {red, green, blue}, static_cast<float>(appearance.glow.radius)});
        return lamp;
    });
}

float Art::radius(const std::string& file) const {
    if (assets::extensionOf(file) != ".nif") return mesh(file).model->radius();
    try {
        const auto bare = [this](const std::string& level) { return bareNif(files_->read(level), level); };
        return modelOf(file, withFarLevel(file, bare).parts).radius();
    } catch (const core::InputError&) {
        return mesh(file).model->radius();  // The stand-in's.
    }
}

world::LayerImages Art::layer(const std::string& file) const {
    core::Image color = image(file);
    if (color.pixels.empty()) return {assets::standInImage()};
    // The ground has a texture's top to the south. Turned over, a normal map's green then points up, as ours do.
    const std::optional<std::string> normals = shaders_.autoUseTerrainNormalMaps ? normalMapOf(file) : std::nullopt;
    return {upsideDown(std::move(color)), normals ? upsideDown(image(*normals)) : core::Image()};
}

core::Image Art::image(const std::string& file) const {
    try {
        return assets::decodeImage(files_->read(file), file);
    } catch (const core::InputError& error) {
        library_.warn(error.what(), {});
        return {};
    }
}

std::optional<std::string> Art::normalMapOf(const std::string& texture) const {
    for (const std::string& pattern : {shaders_.normalHeightMapPattern, shaders_.normalMapPattern}) {
        std::string file = withSuffix(texture, pattern);
        if (!pattern.empty() && files_->vfs.contains(file)) return file;
    }
    return std::nullopt;
}

}  // namespace farshore::sources::tes3
