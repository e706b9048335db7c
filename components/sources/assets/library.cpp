#include "components/sources/assets/library.hpp"

#include <bit>
#include <tuple>

#include <fmt/core.h>

#include "components/core/error.hpp"
#include "components/core/memo.hpp"
#include "components/sources/assets/alpha.hpp"
#include "components/sources/assets/assimpreader.hpp"
#include "components/sources/assets/objreader.hpp"
#include "components/sources/assets/osgreader.hpp"
#include "components/sources/assets/parts.hpp"

namespace farshore::sources::assets {
namespace {

using ContentKey = std::pair<std::size_t, std::size_t>;  ///< A hash, and a length or width.
using MaterialKey = std::tuple<std::uint32_t, const void*, const void*, world::Alpha, float, bool, bool, bool>;

/// Gives bytes that came out of a model. They are kept only if its file does not hold them as they are.
std::function<std::string()> extractor(const ModelFile& model, std::string_view bytes,
                                       const std::shared_ptr<const FileAccess>& files) {
    const std::size_t offset = model.bytes.find(bytes);
    if (offset == std::string_view::npos) {
        return [kept = std::make_shared<const std::string>(bytes)] { return *kept; };
    }
    return [files, name = model.name, offset, size = bytes.size()] {
        const std::string whole = files->read(name);
        return whole.substr(std::min(offset, whole.size()), size);
    };
}

}  // namespace

struct Library::State {
    core::Log log;
    LibraryOptions options;
    Texture standIn = std::make_shared<core::Image>(standInImage());
    core::Memo<std::string, std::shared_ptr<const world::Model>> models;
    core::Memo<std::string, Texture> texturesByName;
    core::Memo<ContentKey, Texture> texturesByFile;
    core::Memo<ContentKey, Texture> texturesByPixels;
    core::Memo<std::pair<Texture, std::uintptr_t>, Texture> texturesByEdit;
    core::Memo<Texture, AlphaProfile> alphas;
    core::Memo<MaterialKey, std::shared_ptr<const world::Material>> materials;

    /// Alpha is judged before the pixels are let go.
    template <class Make>
    Texture profiled(core::Image image, Make make) const {
        const AlphaProfile profile = profileAlpha(image);
        Texture texture = make(std::move(image));
        alphas.get(texture, [&] { return profile; });
        return texture;
    }

    Texture decode(const ImageFile& file) const {
        return texturesByFile.get({std::hash<std::string_view>()(file.bytes), file.bytes.size()}, [&] {
            constexpr std::size_t enoughToJudge = 1024UZ * 1024;
            return profiled(decodeImage(file.bytes, file.name, enoughToJudge), [&](core::Image image) {
                return textureFromFile(std::move(image), file, options.maxTextureSide, log);
            });
        });
    }
};

Library::Library(core::Log log, LibraryOptions options) : state_(new State{std::move(log), std::move(options)}) {
    for (const char* extension : {".dae", ".glb", ".gltf"})
        state_->options.readers.try_emplace(extension, readWithAssimp);
    state_->options.readers.try_emplace(".obj", readObj);
    for (const char* extension : {".osg", ".osgb", ".osgt"}) state_->options.readers.try_emplace(extension, readOsg);
}

Library::~Library() = default;

std::shared_ptr<const world::Model> Library::model(const std::filesystem::path& path,
                                                   const std::string& wantedBy) const {
    const std::string name = path.lexically_normal().string();
    return state_->models.get(name, [&] {
        try {
            Contents contents = read(name);
            auto whole = std::make_shared<world::Model>(name, std::move(contents.parts));
            whole->collision = std::move(contents.collision);
            whole->lights = std::move(contents.lights);
            return whole;
        } catch (const core::InputError& error) {
            warn(error.what(), wantedBy);
            world::Model box = standInModel(name, state_->options.unitsPerMetre);
            box.parts.front().material = share({.texture = state_->standIn, .unlit = true});
            return std::make_shared<world::Model>(std::move(box));
        }
    });
}

Contents Library::read(const std::string& name) const {
    const std::map<std::string, Reader>& readers = state_->options.readers;
    const auto reader = readers.find(extensionOf(name));
    if (reader == readers.end()) {
        std::string known;
        for (const auto& [extension, unused] : readers) known += ' ' + extension;
        throw core::InputError({name}, "is not a model: its name must end in one of" + known);
    }
    const std::string bytes = files().read(name);
    try {
        Contents contents = reader->second({name, bytes, *this});
        contents.parts = tidied(std::move(contents.parts), name);
        return contents;
    } catch (const core::InputError&) {
        throw;
    } catch (const std::exception& error) {
        throw core::InputError({name}, fmt::format("cannot be decoded: {}", error.what()));
    }
}

Library::Texture Library::texture(const std::string& name, const std::string& wantedBy) const {
    return state_->texturesByName.get(name, [&] {
        try {
            const auto read = [files = state_->options.files, name] { return files->read(name); };
            return state_->decode({name, read(), read});
        } catch (const core::InputError& error) {
            warn(error.what(), wantedBy);
            return state_->standIn;
        }
    });
}

Library::Texture Library::textureOf(const std::string& model, const std::string& wanted) const {
    return texture(files().resolve(wanted, model), model);
}

Library::Texture Library::embeddedTexture(const ModelFile& model, std::string_view bytes,
                                          const std::string& name) const {
    try {
        return state_->decode({name, bytes, extractor(model, bytes, state_->options.files)});
    } catch (const core::InputError& error) {
        warn(error.what(), {});
        return state_->standIn;
    }
}

Library::Texture Library::share(core::Image image) const {
    const std::string_view bytes(reinterpret_cast<const char*>(image.pixels.data()),
                                 image.pixels.size() * sizeof(core::Rgba));
    return state_->texturesByPixels.get({std::hash<std::string_view>()(bytes), image.width}, [&] {
        return state_->profiled(std::move(image), [&](core::Image whole) {
            return textureFromPixels(std::move(whole), state_->options.maxTextureSide);
        });
    });
}

Library::Texture Library::edited(const Texture& texture, PixelEdit edit) const {
    if (!texture || texture == state_->standIn) return texture;
    return state_->texturesByEdit.get({texture, reinterpret_cast<std::uintptr_t>(edit)},
                                      [&] { return editedTexture(texture, edit); });
}

std::shared_ptr<const world::Material> Library::share(world::Material material) const {
    material.unlit |= material.alpha == world::Alpha::Add;
    if (material.normalMap == state_->standIn) material.normalMap = nullptr;
    if (material.alpha != world::Alpha::CutOut || !std::isfinite(material.cutoff)) {
        material.cutoff = world::Material().cutoff;
    }
    const MaterialKey key{std::bit_cast<std::uint32_t>(material.color),
                          material.texture.get(),
                          material.normalMap.get(),
                          material.alpha,
                          material.cutoff,
                          material.twoSided,
                          material.unlit,
                          material.team};
    return state_->materials.get(key, [&] { return std::make_shared<world::Material>(std::move(material)); });
}

std::shared_ptr<const world::Material> Library::share(world::Material material, std::optional<world::Alpha> stated,
                                                      const std::vector<world::Vertex>& vertices) const {
    const Texture& image = material.texture;
    const AlphaProfile profile =
        state_->alphas.get(image, [&] { return image ? profileAlpha(*image) : AlphaProfile(); });
    std::uint8_t leastVertexAlpha = 255;
    for (const world::Vertex& vertex : vertices) leastVertexAlpha = std::min(leastVertexAlpha, vertex.color.a);
    material.alpha = chooseAlpha(stated, material, profile, leastVertexAlpha);
    return share(std::move(material));
}

const FileAccess& Library::files() const {
    return *state_->options.files;
}

float Library::unitsPerMetre() const {
    return state_->options.unitsPerMetre;
}

void Library::warn(std::string_view fault, const std::string& wantedBy) const {
    state_->log.warn(wantedBy.empty() ? std::string(fault) : fmt::format("{} (wanted by {})", fault, wantedBy));
}

}  // namespace farshore::sources::assets
