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
        int layersUsed = 0;
    };

    /// Puts it on the last used layer of a sheet, and returns that sheet's place.
    std::size_t addImpostor(render::Gl& gl, const Impostor& impostor);
    /// Lays the groups' commands out again if any were added.
    void prepareCommands(render::Gl& gl);

    render::Table<PackedVertex> vertices;
    render::Table<std::uint32_t> indices;
    render::Table<ModelRow> models;
    render::Table<Instance> instances;
    render::Table<render::DrawCommand> commands;
    std::vector<Group> groups;
    std::vector<Sheet> sheets;
    render::Buffer hiddenIds;  ///< See HiddenIds.
};

}  // namespace farshore::objects
