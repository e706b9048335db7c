#pragma once

#include <string>
#include <vector>

#include "apps/farshore/bench/trial.hpp"

namespace farshore::app {

/// One setting, and the values of it to compare.
struct Sweep {
    std::string setting;  ///< "Terrain/lod factor".
    std::vector<std::string> values;
};

/// From "Terrain/lod factor=0.5,1,2". Throws UsageError for another form, and InputError for a bad key or value.
[[nodiscard]] Sweep parseSweep(std::string_view text);

/// Flies the plan with each value, and compares pictures at some poses with the reference. The result has `setting`,
/// `runs` as Trial gives them, and for a page `references`.
[[nodiscard]] Report runSweep(const Sweep& sweep, const Arguments& arguments, const Plan& plan, std::size_t poses);

/// The result's summaries, to standard output: as JSON with `--json`, else as a table with a row for each value.
void printSweep(const Report& result, const Arguments& arguments);

}  // namespace farshore::app
