#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "components/core/image.hpp"
#include "components/core/log.hpp"
#include "components/sources/assets/fileaccess.hpp"
#include "components/sources/assets/images.hpp"
#include "components/sources/assets/standin.hpp"
#include "components/sources/assets/textures.hpp"
#include "components/world/model.hpp"

namespace farshore::sources::assets {

class Library;

struct ModelFile {
    std::string name;
    std::string_view bytes;
    const Library& library;  ///< For its textures and materials.
};

/// What a model's file holds, z up.
struct Contents {
    std::vector<world::Part> parts;
    std::optional<std::vector<osg::Vec3f>> collision;  ///< As in `world::Model`.
    osg::Vec3f lightPosition;                          ///< Its AttachLight node, or else its origin.
    std::vector<world::Light> lights;
};

/// Its parts may come in any number, and with zero for a missing normal: the library checks and joins them.
/// Throws InputError.
using Reader = std::function<Contents(const ModelFile& file)>;

struct LibraryOptions {
    std::shared_ptr<const FileAccess> files = std::make_shared<FileAccess>();
    std::map<std::string, Reader> readers;  ///< More formats, by extension in lower case: ".nif".
    float unitsPerMetre = 1;                ///< For the stand-in and lights. A model's own units are the world's.
    int maxTextureSide = 1024;              ///< Larger textures are halved until they fit.
};

/// Reads a world's models, from any thread, and shares their equal textures and materials.
/// A file that cannot be read gives one warning, which names `wantedBy`, and a stand-in.
class Library {
public:
    using Texture = world::Texture;

    explicit Library(core::Log log, LibraryOptions options = {});
    ~Library();

    [[nodiscard]] std::shared_ptr<const world::Model> model(const std::filesystem::path& path,
                                                            const std::string& wantedBy = {}) const;
    /// For a source that adds to its models. Nothing is kept but textures and materials. Throws InputError.
    [[nodiscard]] Contents read(const std::string& name) const;

    /// `name` goes to FileAccess::read as it is.
    [[nodiscard]] Texture texture(const std::string& name, const std::string& wantedBy = {}) const;
    /// The texture that `model` calls `wanted`.
    [[nodiscard]] Texture textureOf(const std::string& model, const std::string& wanted) const;
    /// An image file inside a model.
    [[nodiscard]] Texture embeddedTexture(const ModelFile& model, std::string_view bytes,
                                          const std::string& name) const;
    [[nodiscard]] Texture share(core::Image image) const;
    /// With every pixel changed. The stand-in stays itself.
    [[nodiscard]] Texture edited(const Texture& texture, PixelEdit edit) const;

    /// The one material that equals this. A normal map that could not be read is left out, and what is
    /// additive is unlit.
    [[nodiscard]] std::shared_ptr<const world::Material> share(world::Material material) const;
    /// The same, with `alpha` chosen from what the file states, if anything, and what the texture and vertices hold.
    [[nodiscard]] std::shared_ptr<const world::Material> share(world::Material material,
                                                               std::optional<world::Alpha> stated,
                                                               const std::vector<world::Vertex>& vertices) const;

    [[nodiscard]] const FileAccess& files() const;
    [[nodiscard]] float unitsPerMetre() const;
    /// Logs that a file could not be used. `fault` names it and the cause.
    void warn(std::string_view fault, const std::string& wantedBy) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farshore::sources::assets
