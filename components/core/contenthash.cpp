#include "components/core/contenthash.hpp"

#include <new>

#include <xxhash.h>

namespace farshore::core {

ContentHash::ContentHash() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
    if (!state_) throw std::bad_alloc();
    XXH3_128bits_reset(state_.get());
}

ContentHash& ContentHash::addBytes(std::span<const std::byte> bytes) {
    XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
    return *this;
}

ContentHash::Key ContentHash::key() const {
    const XXH128_hash_t digest = XXH3_128bits_digest(state_.get());
    return {digest.high64, digest.low64};
}

}  // namespace farshore::core
