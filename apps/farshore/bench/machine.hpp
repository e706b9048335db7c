#pragma once

#include <cstddef>

#include "apps/farshore/report.hpp"

namespace farshore::app {

/// The most that this process has held so far.
[[nodiscard]] std::size_t peakResidentBytes();

/// The hardware and its software, as labels and texts. It needs a current GL context.
[[nodiscard]] Report describeMachine();

}  // namespace farshore::app
