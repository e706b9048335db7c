#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace farshore::test {

/// Within a property: any number from `low` to `high`, both included.
inline int pick(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

}  // namespace farshore::test
