#include "components/sources/raster/dataset.hpp"

#include <dlfcn.h>

#include "components/core/error.hpp"

namespace farshore::sources::raster {

std::unique_ptr<Dataset> openDataset(const std::filesystem::path& path) {
    // Never closed: GDAL leaves destructors behind in every thread that has used it.
    void* module = dlopen(GDAL_MODULE, RTLD_LAZY | RTLD_LOCAL);
    void* entry = module ? dlsym(module, "farshoreOpenDataset") : nullptr;
    if (!entry) throw core::InputError({path.string()}, std::string("rasters need the GDAL module: ") + dlerror());
    std::unique_ptr<Dataset> dataset;
    reinterpret_cast<decltype(&farshoreOpenDataset)>(entry)(path, dataset);
    return dataset;
}

}  // namespace farshore::sources::raster
