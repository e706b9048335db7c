#pragma once

#include <cmath>

#include <nlohmann/json.hpp>
#include <osg/Vec3d>

#include "apps/farshore/arguments.hpp"

namespace farshore::app {

/// A command's result, in the order it was filled in.
using Report = nlohmann::ordered_json;

inline constexpr Option jsonOption{"json", nullptr, "Print the result as JSON"};

/// A value as a table shows it.
[[nodiscard]] std::string cellOf(const Report& value);

/// To standard output: as JSON with `--json`, else as a table with a row for each key.
void print(const Report& report, const Arguments& arguments);

/// Without the digits that mean nothing.
[[nodiscard]] inline double toThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

[[nodiscard]] inline Report reportOf(const osg::Vec3d& point) {
    return {toThousandths(point.x()), toThousandths(point.y()), toThousandths(point.z())};
}

}  // namespace farshore::app
