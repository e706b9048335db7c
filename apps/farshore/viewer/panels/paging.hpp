#pragma once

#include "components/scene/counters.hpp"

namespace farshore::app {

void drawPaging(const PagingCounters& paging, const Drawn& drawn, int budgetMebibytes, bool& isOpen);

}  // namespace farshore::app
