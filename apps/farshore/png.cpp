#include "apps/farshore/png.hpp"

#include <sstream>

#include <osgDB/Registry>

namespace farshore::app {

std::string asPng(const osg::Image& image) {
    const osgDB::ReaderWriter* png = osgDB::Registry::instance()->getReaderWriterForExtension("png");
    std::ostringstream bytes;
    if (!png || !png->writeImage(image, bytes).success()) {
        throw std::runtime_error("cannot make a PNG: OpenSceneGraph's plugin osgdb_png is missing, or failed");
    }
    return std::move(bytes).str();
}

}  // namespace farshore::app
