#pragma once

#include <vector>

#include "components/objects/gpudata.hpp"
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

    /// Lays the groups' commands out again if any were added.
    void prepareCommands(render::Gl& gl) {
        std::size_t total = 0;
        for (const Group& group : groups) total += group.commands.size();
        if (total == commands.count) return;
        std::vector<render::DrawCommand> all;
        for (Group& group : groups) {
            group.firstCommand = all.size();
            all.insert(all.end(), group.commands.begin(), group.commands.end());
        }
        commands.write(gl, 0, all);
    }

    Table<PackedVertex> vertices;
    Table<std::uint32_t> indices;
    Table<ModelRow> models;
    Table<Instance> instances;
    render::Arena instanceRanges;
    Table<render::DrawCommand> commands;
    std::vector<Group> groups;

private:
    static constexpr std::size_t smallestBuffer = 1 << 20;
};

}  // namespace farshore::objects
