#pragma once

namespace farshore::app {

/// In pixels.
struct Size {
    int width = 0;
    int height = 0;
};

}  // namespace farshore::app
