#pragma once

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
        render::Arena takenLayers;
        std::size_t command = 0;  ///< Draws its first list as quads, for a shadow map.
    };

    struct Layer {
        std::size_t sheet = 0;
        render::Arena::Range index;
    };

    struct Draw {
        std::size_t group;
        render::DrawCommand command;
    };

    // What these three give is taken until it is dropped.
    [[nodiscard]] Layer addImpostor(render::Gl& gl, const Impostor& impostor);
    [[nodiscard]] render::Arena::Range addGroup();
    /// In `models`, the lowest that is free. For any thread.
    [[nodiscard]] render::Arena::Range takeRow() { return takenRows_.allocate(1); }

    /// In place of the model that had the row. Until then that one's draws stay, with no instance to draw.
    void setModel(render::Gl& gl, std::size_t row, const ModelRow& levels, std::vector<Draw> draws);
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
    render::Arena takenRows_;
    render::Arena takenGroups_;
    std::vector<std::vector<Draw>> drawsByRow_;
    render::Arena::Range quad_;  ///< Its indices.
    bool isLaidOut_ = false;
};

}  // namespace farshore::objects
