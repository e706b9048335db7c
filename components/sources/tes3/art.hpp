#pragma once

#include <memory>
#include <optional>
#include <string>

#include "components/core/log.hpp"
#include "components/core/memo.hpp"
#include "components/settings/settings.hpp"
#include "components/sources/assets/library.hpp"
#include "components/sources/tes3/appearance.hpp"
#include "components/sources/tes3/vfs.hpp"
#include "components/world/source.hpp"

namespace farshore::sources::tes3 {

/// Models and ground textures from the virtual file system, read on first use, by any thread.
/// A file that cannot be read gives one warning and a stand-in.
class Art {
public:
    Art(Vfs vfs, Encoding encoding, const settings::Settings& settings, const core::Log& log);

    /// With its `_dist` mesh, if there is one, as a far level.
    [[nodiscard]] std::shared_ptr<const world::Model> model(const Appearance& appearance) const;
    /// That of a model with this file. A NIF gives it without its textures being read, or anything kept.
    [[nodiscard]] float radius(const std::string& file) const;
    [[nodiscard]] world::LayerImages layer(const std::string& file) const;

private:
    class Files;
    struct Mesh {
        std::shared_ptr<const world::Model> model;
        osg::Vec3f lightPosition;
    };

    [[nodiscard]] const Mesh& mesh(const std::string& file) const;
    [[nodiscard]] assets::Contents dressed(const std::string& file) const;
    template <class Read>
    [[nodiscard]] assets::Contents withFarLevel(const std::string& file, const Read& read) const;
    /// Empty where there is no image to be had.
    [[nodiscard]] core::Image image(const std::string& file) const;
    [[nodiscard]] std::optional<std::string> normalMapOf(const std::string& texture) const;

    std::shared_ptr<const Files> files_;
    settings::Shaders shaders_;
    assets::Library library_;
    core::Memo<std::string, Mesh> meshes_;
    core::Memo<Appearance, std::shared_ptr<const world::Model>> lamps_;
};

}  // namespace farshore::sources::tes3
