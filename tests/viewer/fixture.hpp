#pragma once

#include <cstdlib>
#include <thread>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "apps/farshore/arguments.hpp"
#include "components/core/files.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {

/// Asks until it holds, and gives up only long after any machine would be done.
template <class Condition>
[[nodiscard]] bool eventually(const Condition& holds) {
    const auto end = app::Clock::now() + std::chrono::seconds(100);
    while (!holds()) {
        if (app::Clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

/// Works in a new folder that holds the user's files and `w.farshore`: a plain of one colour, 10 m high.
class InFolder : public testing::Test {
protected:
    InFolder() {
        std::filesystem::current_path(folder.path());
        setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
        std::string grid = "ncols 9\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize 64\n";
        for (int sample = 0; sample < 9 * 9; ++sample) grid += "10 ";
        save("plain.asc", grid);
        save("w.farshore", worldFile("#00ff00"));
    }
    ~InFolder() override { std::filesystem::current_path(before_); }

    static std::string worldFile(std::string_view color, std::string_view more = "") {
        return fmt::format(
            "[World]\nheights = plain.asc\nmetres per pixel = 64\nsea level = none\n{}\n[Ground plain]\ncolor = {}\n"
            "[Terrain]\ncomposite map resolution = 16\nvertex lod mod = -3\n[Camera]\nviewing distance = 500\n"
            "[Look]\nlook = exact\nquality = low\nsky = false\n[Paging]\ndisk cache size = 0\n",
            more, color);
    }

    /// As many editors do: to another name, and then by renaming.
    void save(const std::string& name, std::string_view bytes) const {
        std::filesystem::rename(folder.write(name + ".new", bytes), folder.path() / name);
    }
    /// Empty if there is no such file.
    [[nodiscard]] std::string bytesOf(const std::string& name) const {
        return exists(folder.path() / name) ? core::readFile(folder.path() / name, 1 << 24) : "";
    }

    TempFolder folder;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

}  // namespace farshore::test
