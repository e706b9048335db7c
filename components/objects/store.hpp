#pragma once

#include <optional>
#include <vector>

#include "components/objects/gpudata.hpp"
#include "components/objects/impostor.hpp"
#include "components/render/table.hpp"

namespace farshore::objects {

/// The buffers that all objects of one GL context share, so that a draw call follows a material and not an object.
/// For the draw thread.
class Store {
public:
    /// The commands that draw with one finish, side by side in `commands`.
    struct Group {
        std::vector<render::DrawCommand> commands;
        std::size_t firstCommand = 0;
    };

    /// The impostors of many models, a layer each, so that one dispatch draws them all.
    struct Sheet {
        render::Texture colors;
        render::Texture shapes;
        int pixels = 0;
        int layers = 0;
        int layersUsed = 0;
        std::size_t command = 0;  ///< Draws its first list as quads, for a shadow map.
    };

    /// Puts it on the last used layer of a sheet, and returns that sheet's place.
    std::size_t addImpostor(render::Gl& gl, const Impostor& impostor);
    /// Lays the commands out again if models were added.
    void prepareCommands(render::Gl& gl);
    /// That of the first of a sheet's lists.
    [[nodiscard]] std::size_t firstListOf(std::size_t sheet) const {
        return models.count() * listsPerModel + sheet * listsPerSheet;
    }

    render::Table<PackedVertex> vertices;
    render::Table<std::uint32_t> indices;
    render::Table<ModelRow> models;
    render::Table<Instance> instances;
    render::Table<render::DrawCommand> commands;
    std::vector<Group> groups;
    std::vector<Sheet> sheets;
    render::Buffer hiddenIds;  ///< See HiddenIds.

private:
    std::optional<std::uint32_t> quad_;  ///< Its first index.
    std::size_t modelsLaidOut_ = 0;
};

}  // namespace farshore::objects
