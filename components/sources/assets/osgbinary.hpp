#pragma once

#include <string>
#include <string_view>

#include <osg/Node>
#include <osgDB/Options>

namespace farshore::sources::assets {

/// Has OSG's serialisers read an .osgb file that has been screened, and keeps every count within the file's size.
/// Null if it holds no scene. Throws InputError.
[[nodiscard]] osg::ref_ptr<osg::Node> readOsgBinary(std::string_view bytes, const osgDB::Options& options,
                                                    const std::string& name);

}  // namespace farshore::sources::assets
