#include "components/sources/tes3/art.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "components/sources/assets/assimpreader.hpp"
#include "components/sources/assets/parts.hpp"
#include "components/sources/tes3/cells.hpp"
#include "components/sources/tes3/nifparts.hpp"

namespace farshore::sources::tes3 {
namespace {

/// Where a `_dist` mesh takes over: about the reach of the active grid.
constexpr auto farLevelFrom = static_cast<float>(1.5 * cellSize);

core::Image upsideDown(core::Image image) {
    for (int row = 0; row < image.height / 2; ++row) {
        std::swap_ranges(&image.at(0, row), &image.at(0, row) + image.width, &image.at(0, image.height - 1 - row));
    }
    return image;
}

std::vector<world::Part> bareNifParts(const assets::ModelFile& file) {
    std::vector<world::Part> parts;
    for (NifPart& shape : readNif(file.bytes, file.name).parts) parts.push_back(std::move(shape.part));
    return parts;
}

assets::Library::Texture ownTexture(const NifPixels& pixels, const assets::ModelFile& file) {
    try {
        return file.library.share(decodeNifPixels(pixels, file.name));
    } catch (const core::InputError& error) {
        file.library.warn(error.what(), {});
        return file.library.share(assets::standInImage());
    }
}

std::vector<world::Part> textured(std::vector<NifPart>&& shapes, const assets::ModelFile& file, Encoding encoding) {
    std::vector<world::Part> parts;
    std::map<const void*, assets::Library::Texture> decoded;  // By where the pixels are.
    for (auto& [part, material, texture, pixels] : shapes) {
        if (!texture.empty()) material.texture = file.library.textureOf(file.name, toUtf8(texture, encoding));
        if (pixels) {
            assets::Library::Texture& own = decoded[pixels->data.bytes.data()];
            if (!own) own = ownTexture(*pixels, file);
            material.texture = own;
        }
        part.material = file.library.share(material, material.alpha, part.vertices);
        parts.push_back(std::move(part));
    }
    return parts;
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

Art::Art(Vfs vfs, Encoding encoding, settings::Shaders shaders, const core::Log& log)
    : files_(std::make_shared<Files>(std::move(vfs))),
      encoding_(encoding),
      shaders_(std::move(shaders)),
      library_(log, libraryOptions()) {}

assets::LibraryOptions Art::libraryOptions() {
    const auto extended = [this](assets::Reader read) -> assets::Reader {
        return [this, read = std::move(read)](const assets::ModelFile& file) {
            return withFarLevel(file, [&](const assets::ModelFile& level) { return dressedParts(level, read); });
        };
    };
    const auto nifParts = [this](const assets::ModelFile& file) {
        return textured(readNif(file.bytes, file.name).parts, file, encoding_);
    };
    return {files_, {{".nif", extended(nifParts)}, {".dae", extended(assets::readWithAssimp)}}, unitsPerMetre};
}

template <class Read>
std::vector<world::Part> Art::withFarLevel(const assets::ModelFile& file, const Read& read) const {
    std::vector<world::Part> parts = read(file);
    const std::string farName = withSuffix(file.name, "_dist");
    if (!files_->vfs.contains(farName)) return parts;
    try {
        std::vector<world::Part> far = assets::tidied(read({farName, files_->read(farName), library_}), farName);
        for (world::Part& part : parts) part.furthest = std::min(part.furthest, farLevelFrom);
        for (world::Part& part : far) {
            part.nearest = std::max(part.nearest, farLevelFrom);
            parts.push_back(std::move(part));
        }
    } catch (const core::InputError& error) {
        library_.warn(error.what(), file.name);
    }
    return parts;
}

/// With the normal maps that are found by name.
std::vector<world::Part> Art::dressedParts(const assets::ModelFile& file, const assets::Reader& read) const {
    std::vector<world::Part> parts = read(file);
    if (!shaders_.autoUseObjectNormalMaps) return parts;
    for (const std::string& name : files_->texturesOf(file.name)) {
        const auto& normalMap = normalMaps_.get(name, [&]() -> assets::Library::Texture {
            core::Image map = normalMapOf(name);
            for (core::Rgba& pixel : map.pixels) pixel.g = 255 - pixel.g;  // In these files green points down.
            return map.pixels.empty() ? nullptr : library_.share(std::move(map));
        });
        const assets::Library::Texture texture = library_.texture(name);
        for (world::Part& part : parts) {
            world::Material material = *part.material;
            if (material.texture != texture || material.normalMap) continue;
            material.normalMap = normalMap;
            part.material = library_.share(std::move(material));
        }
    }
    return parts;
}

/// The library would keep only its parts.
Art::Mesh Art::readNifMesh(const std::string& file) const {
    const std::string bytes = files_->read(file);
    NifModel nif = readNif(bytes, file);
    const assets::Reader read = [&](const assets::ModelFile& level) {
        return textured(level.name == file ? std::move(nif.parts) : readNif(level.bytes, level.name).parts, level,
                        encoding_);
    };
    auto parts = withFarLevel({file, bytes, library_},
                              [&](const assets::ModelFile& level) { return dressedParts(level, read); });
    auto model = std::make_shared<world::Model>(file, assets::tidied(std::move(parts), file));
    model->collision = std::move(nif.collision);
    return {std::move(model), nif.lightPosition};
}

const Art::Mesh& Art::mesh(const std::string& file) const {
    return meshes_.get(file, [&]() -> Mesh {
        if (file.empty()) return {std::make_shared<world::Model>()};
        try {
            return assets::extensionOf(file) == ".nif" ? readNifMesh(file) : Mesh{library_.model(file)};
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
    if (assets::extensionOf(file) != ".nif") return mesh(file).model->bound.radius();
    try {
        auto parts = withFarLevel({file, files_->read(file), library_}, bareNifParts);
        return world::Model(file, assets::tidied(std::move(parts), file)).bound.radius();
    } catch (const core::InputError&) {
        return mesh(file).model->bound.radius();  // The stand-in's.
    }
}

world::LayerImages Art::layer(const std::string& file) const {
    core::Image color = image(file);
    if (color.pixels.empty()) return {assets::standInImage()};
    // The ground has a texture's top to the south. Turned over, a normal map's green then points up, as ours do.
    return {upsideDown(std::move(color)),
            shaders_.autoUseTerrainNormalMaps ? upsideDown(normalMapOf(file)) : core::Image()};
}

core::Image Art::image(const std::string& file) const {
    try {
        return assets::decodeImage(files_->read(file), file);
    } catch (const core::InputError& error) {
        library_.warn(error.what(), {});
        return {};
    }
}

core::Image Art::normalMapOf(const std::string& texture) const {
    for (const std::string& pattern : {shaders_.normalHeightMapPattern, shaders_.normalMapPattern}) {
        const std::string file = withSuffix(texture, pattern);
        if (!pattern.empty() && files_->vfs.contains(file)) return image(file);
    }
    return {};
}

}  // namespace farshore::sources::tes3
