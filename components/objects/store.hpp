#pragma once

#include <vector>

#include "components/objects/gpudata.hpp"
#include "components/objects/impostor.hpp"
#include "components/render/arena.hpp"
#include "components/render/gl.hpp"

namespace farshore::objects {

/// The buffers that all objects of one GL context share, so that a draw call follows a material and not an object.
/// For the draw thread.
class Store {
public:
    /// An array on the GPU that grows at its end.
    template <class Element>
    struct Table {
        render::Buffer buffer;
        std::size_t count = 0;

        void write(render::Gl& gl, std::size_t first, const std::vector<Element>& elements) {
            count = std::max(count, first + elements.size());
            gl.grow(buffer, std::max(count * sizeof(Element), smallestBuffer));
            gl.write(buffer, first * sizeof(Element), render::bytesOf(elements));
        }
        /// Returns where they start.
        std::uint32_t append(render::Gl& gl, const std::vector<Element>& elements) {
            const auto first = static_cast<std::uint32_t>(count);
            write(gl, first, elements);
            return first;
        }
    };

    /// The commands that draw with one finish, side by side in `commands`.
    struct Group {
        std::vector<render::DrawCommand> commands;
        std::size_t firstCommand = 0;
    };

    /// The impostors of many models, a layer each, so that one draw call draws them all.
    struct Sheet {
        render::Texture colors;
        render::Texture shapes;
        int pixels = 0;
        int layers = 0;
        int layersUsed = 0;
        std::uint32_t list = 0;  ///< Of the instances that it draws this frame.
        std::size_t group = 0;
    };
    /// The GPU runs an instance of four vertices with most of its lanes idle, so one draws this many impostors.
    static constexpr std::uint32_t quadsPerInstance = 32;

    /// Puts it on the last used layer of the sheet that is returned. A new sheet takes over `spareList`.
    const Sheet& addImpostor(render::Gl& gl, const Impostor& impostor, std::uint32_t spareList);
    /// Lays the groups' commands out again if any were added.
    void prepareCommands(render::Gl& gl);

    Table<PackedVertex> vertices;
    Table<std::uint32_t> indices;
    Table<ModelRow> models;
    Table<Instance> instances;
    render::Arena instanceRanges;
    Table<render::DrawCommand> commands;
    std::vector<Group> groups;
    std::vector<Sheet> sheets;
    render::Buffer hiddenIds;  ///< See HiddenIds.

private:
    Sheet& addSheet(render::Gl& gl, const Impostor& first, std::uint32_t list);

    static constexpr std::size_t smallestBuffer = 1 << 20;
};

}  // namespace farshore::objects
