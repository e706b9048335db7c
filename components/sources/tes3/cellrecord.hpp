#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <osg/Vec3f>

#include "components/sources/tes3/cells.hpp"
#include "components/sources/tes3/reader.hpp"

namespace farshore::sources::tes3 {

struct Placement {
    osg::Vec3f position;
    osg::Vec3f angles;  ///< Radians, clockwise about x, y and z.
    float scale = 1;

    [[nodiscard]] osg::Vec2d point() const { return {position.x(), position.y()}; }
};

/// One object in a CELL record: a new one, or a change to one of a master's.
struct ReferenceFields {
    std::uint32_t master = 0;  ///< Which of the file's masters first placed it, from 1; 0 for the file itself.
    std::uint32_t number = 0;  ///< Tells it from the others that that file placed in this cell.
    std::string_view object;   ///< The id of the record that says what it is.
    Placement placement;
    bool gone = false;  ///< Deleted, or moved indoors.
    std::optional<Cell> movedTo;
};

struct CellFields {
    Cell cell;
    std::vector<ReferenceFields> references;
};

/// Nothing for an interior, whose references are not read. Throws InputError.
[[nodiscard]] std::optional<CellFields> splitCell(Reader record);

}  // namespace farshore::sources::tes3
