#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "components/core/image.hpp"
#include "components/core/log.hpp"
#include "components/world/model.hpp"

namespace farshore::sources::assets {

/// Both throw InputError. The name's extension picks the format.
[[nodiscard]] core::Image decodeImage(std::string_view bytes, const std::string& name);
[[nodiscard]] core::Image readImage(const std::filesystem::path& path);

/// What shows in place of a file that cannot be read: a magenta chequer, and a box of it one metre in radius.
[[nodiscard]] core::Image standInImage();
[[nodiscard]] world::Model standInModel(std::string name, float unitsPerMetre);

/// Reads a world's models, from any thread, and shares their equal textures and materials.
/// A file that cannot be read gives one warning and a stand-in.
class Library {
public:
    explicit Library(core::Log log);
    ~Library();

    [[nodiscard]] std::shared_ptr<const world::Model> model(const std::filesystem::path& path) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farshore::sources::assets
