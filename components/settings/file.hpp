#pragma once

#include <string>

namespace farshore::settings {

/// A file that a setting names, from the working folder. Empty for none.
struct File {
    std::string path;
};

}  // namespace farshore::settings
