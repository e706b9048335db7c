#pragma once

#include <gmock/gmock.h>

#include "components/sources/open.hpp"
#include "tests/support/files.hpp"

namespace farshore::sources {

/// A folder from a stranger, with a small raster in it.
class Download : public testing::Test {
protected:
    Download() { folder.write("hill.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 99\n10 20\n30 40\n"); }

    /// All that is said as a world is opened and wholly read: warnings and errors, a line each.
    [[nodiscard]] static std::string saidOf(const std::filesystem::path& path) {
        std::string said;
        const auto say = [&](const std::string& line) { said += line + '\n'; };
        try {
            const OpenedWorld world = openWorld(path, {}, core::Log(say));
            std::ranges::for_each(world.settings.warnings, say);
            std::ranges::for_each(world.settings.errors, say);
            world.readEverything();
        } catch (const core::InputError& error) {
            say(error.what());
        }
        return said;
    }

    /// Of a world on that raster, with these lines after its heights.
    [[nodiscard]] std::string saidOfWorld(const std::string& lines) const {
        return saidOf(folder.write("w.farshore", "[World]\nheights = hill.asc\n" + lines));
    }

    [[nodiscard]] std::string saidOfModel(const std::string& name, std::string_view bytes) const {
        folder.write(name, bytes);
        return saidOfWorld("[Ground g]\ncolor = #808080\n[Scatter s]\nmodels = " + name);
    }

    test::TempFolder folder;
};

}  // namespace farshore::sources
