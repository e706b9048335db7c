#pragma once

#include <optional>
#include <string>
#include <vector>

#include <osg/Vec3d>

#include "components/sources/worldfile/resource.hpp"

namespace farshore::sources::worldfile {

class Section;

/// An outline or a line: a vector file, or points in the world's metres.
struct ShapeDescription {
    std::optional<std::filesystem::path> file;
    std::vector<osg::Vec3d> points;
    bool hasHeights = false;  ///< Whether `points` have a z.
    core::Place place;
    std::string label;  ///< Such as "[Lake tarn] outline".

    /// "file:line: [Lake tarn] outline: " and the cause.
    [[nodiscard]] core::InputError error(std::string_view cause) const {
        return {place, label + ": " + std::string(cause)};
    }
};

struct LakeDescription {
    std::string name;
    ShapeDescription outline;
    std::optional<double> level;  ///< None takes it from the ground.
};

struct RiverDescription {
    std::string name;
    ShapeDescription line;
    double width = 10;
    double speed = 1;
};

// These throw InputError.
[[nodiscard]] LakeDescription readLake(Section& section, const std::filesystem::path& folder, const core::Log& log);
[[nodiscard]] RiverDescription readRiver(Section& section, const std::filesystem::path& folder, const core::Log& log);

}  // namespace farshore::sources::worldfile
