#pragma once

#include "components/core/diskcache.hpp"
#include "components/objects/baked.hpp"

namespace farshore::objects {

/// What `bake` gives, from the cache if a model with the same content has been baked before.
[[nodiscard]] Baked bakeOrRecall(const world::Model& model, core::DiskCache& cache, Thrift thrift = Thrift::No);

}  // namespace farshore::objects
