#pragma once

#include "components/sources/tes3/nif.hpp"
#include "components/sources/tes3/reader.hpp"

// What the blocks that we use share with those that we pass over. Layouts follow NifTools' nif.xml.
namespace farshore::sources::tes3::nif {

[[nodiscard]] inline bool readBool(Reader& in) {
    return in.u32() != 0;
}
[[nodiscard]] inline std::string_view readString(Reader& in) {
    return in.section(in.u32()).text();
}
[[nodiscard]] inline std::vector<Link> readLinks(Reader& in) {
    return in.readArray<Link>(in.u32());
}

/// NiObjectNET: a name, extra data and a controller.
void skipNamed(Reader& in);
/// NiProperty. Returns its flags.
std::uint16_t readProperty(Reader& in);
/// NiAVObject.
Placed readPlaced(Reader& in);
/// NiGeometry.
Shape readShape(Reader& in);
/// NiGeometryData. Also gives the number of vertices, which holds even where there are no positions.
std::pair<Geometry, std::uint16_t> readVertices(Reader& in);

/// Blocks do not say how long they are, so each kind needs its layout to be stepped over. False for an unknown kind.
[[nodiscard]] bool skipBlock(std::string_view kind, Reader& in);

}  // namespace farshore::sources::tes3::nif
