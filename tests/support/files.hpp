#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "components/core/error.hpp"
#include "components/core/log.hpp"

namespace farshore::test {

/// A new folder that goes with this object.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Makes any folders in `name`, and returns the file's whole path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::filesystem::path projectFolder();

/// A path in the folder of real data, `../shared/data`, which is not part of the project.
[[nodiscard]] std::filesystem::path realData(const std::filesystem::path& name = {});

#define SKIP_WITHOUT_REAL_DATA() \
    if (!std::filesystem::exists(farshore::test::realData())) GTEST_SKIP() << "needs the real data in ../shared/data"

/// Keeps what is logged.
struct Warnings {
    /// The log shares them, since a thread that holds it may outlive this.
    std::shared_ptr<std::vector<std::string>> shared = std::make_shared<std::vector<std::string>>();
    std::vector<std::string>& lines = *shared;
    core::Log log{[kept = shared](const std::string& message) { kept->push_back(message); }};
};

/// The message of the InputError that `action` throws, or "no error".
template <class Action>
[[nodiscard]] std::string errorOf(Action&& action) {
    try {
        static_cast<void>(action());
    } catch (const core::InputError& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace farshore::test
