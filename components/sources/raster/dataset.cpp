#include "components/sources/raster/dataset.hpp"

#include <dlfcn.h>

#include "components/core/error.hpp"
#include "components/sources/raster/shapes.hpp"

namespace farshore::sources::raster {
namespace {

void* findEntry(const char* name, const std::filesystem::path& path, const std::string& files) {
    // Never closed: GDAL leaves destructors behind in every thread that has used it.
    void* module = dlopen(GDAL_MODULE, RTLD_LAZY | RTLD_LOCAL);
    void* entry = module ? dlsym(module, name) : nullptr;
    if (!entry) throw core::InputError({path.string()}, files + " need the GDAL module: " + dlerror());
    return entry;
}

}  // namespace

std::unique_ptr<Dataset> openDataset(const std::filesystem::path& path) {
    std::unique_ptr<Dataset> dataset;
    reinterpret_cast<decltype(&farshoreOpenDataset)>(findEntry("farshoreOpenDataset", path, "rasters"))(path, dataset);
    return dataset;
}

Shapes readShapes(const std::filesystem::path& path, Coordinates coordinates) {
    Shapes shapes;
    void* entry = findEntry("farshoreReadShapes", path, "vector files");
    reinterpret_cast<decltype(&farshoreReadShapes)>(entry)(path, coordinates, shapes);
    return shapes;
}

}  // namespace farshore::sources::raster
