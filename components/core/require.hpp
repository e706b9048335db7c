#pragma once

#include <stdexcept>

namespace farshore::core {

/// For a caller's arguments. Throws std::invalid_argument.
inline void require(bool isTrue, const char* fault) {
    if (!isTrue) throw std::invalid_argument(fault);
}

}  // namespace farshore::core
