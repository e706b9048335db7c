#pragma once

namespace farshore::app {

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;

    friend bool operator==(Size, Size) = default;
};

}  // namespace farshore::app
