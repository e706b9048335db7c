#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>

namespace farshore::test {

/// While it lives, the process cannot take more than 2 GiB.
class MemoryCap {
public:
    MemoryCap() {
        getrlimit(RLIMIT_DATA, &before_);
        const rlimit cap{2UZ << 30, before_.rlim_max};
        EXPECT_EQ(setrlimit(RLIMIT_DATA, &cap), 0);
    }
    ~MemoryCap() { setrlimit(RLIMIT_DATA, &before_); }
    MemoryCap(const MemoryCap&) = delete;
    MemoryCap& operator=(const MemoryCap&) = delete;

private:
    rlimit before_{};
};

}  // namespace farshore::test
