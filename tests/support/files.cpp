#include "tests/support/files.hpp"

#include <fstream>
#include <random>

namespace farshore::test {

TempFolder::TempFolder() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("farshore-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::filesystem::path projectFolder() {
    return PROJECT_FOLDER;
}

std::filesystem::path realData(const std::filesystem::path& name) {
    return projectFolder().parent_path() / "shared/data" / name;
}

}  // namespace farshore::test
