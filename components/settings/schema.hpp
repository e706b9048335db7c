#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "components/settings/ini.hpp"
#include "components/settings/settings.hpp"

namespace farshore::settings {

/// The numbers that a setting takes.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool excludesMin = false;
    bool orZero = false;

    [[nodiscard]] bool contains(double value) const {
        return ((excludesMin ? value > min : value >= min) && value <= max) || (orZero && value == 0);
    }
};

/// Where a setting lives in one Settings.
using Member = std::variant<bool*, int*, double*, std::string*, core::Rgba*, File*, LookName*, Quality*, Lighting*,
                            WaterStyle*, std::optional<double>*, std::optional<core::Rgba>*>;
/// A choice is given by its name, a colour as #rrggbb, and what is not set as "none".
using Value = std::variant<bool, int, double, std::string>;

/// What must be made again before a setting's new value shows.
enum class Rebuilds {
    Nothing,
    Pages,   ///< The pager, its workers or what they build depend on it.
    Source,  ///< A source reads it when the world is opened.
};

/// One row of the schema, from which the parser, settings-default.cfg and the reference page all come.
struct Setting {
    std::string_view section;
    std::string_view key;
    Member (*member)(Settings& settings);
    Range range;
    std::string_view unit;
    std::string_view help;
    Rebuilds rebuilds = Rebuilds::Nothing;

    /// "Terrain/lod factor".
    [[nodiscard]] std::string name() const;
    /// In words: "a number from 0 to 16".
    [[nodiscard]] std::string accepted() const;
    /// The same, and then any unit in brackets.
    [[nodiscard]] std::string acceptedWithUnit() const;
    [[nodiscard]] Value value(Settings settings) const;
    /// The value as a file would hold it.
    [[nodiscard]] std::string text(const Settings& settings) const;
    /// Throws InputError, and then changes nothing.
    void assign(Settings& settings, const IniEntry& entry) const;
};

/// Every setting, section by section.
[[nodiscard]] std::span<const Setting> schema();
/// In any letter case, or by another spelling. Null where there is none.
[[nodiscard]] const Setting* findSetting(std::string_view section, std::string_view key);

/// Whether they differ in any setting that rebuilds this.
[[nodiscard]] bool differIn(Rebuilds what, const Settings& a, const Settings& b);

/// For values that a program has set. Throws std::invalid_argument for the first number that is out of range.
void requireInRange(Settings settings);

[[nodiscard]] bool isBuiltInLook(std::string_view name);

/// The names of a choice's values, in the enum's order.
[[nodiscard]] std::span<const std::string_view> choices(Quality);
[[nodiscard]] std::span<const std::string_view> choices(Lighting);
[[nodiscard]] std::span<const std::string_view> choices(WaterStyle);

}  // namespace farshore::settings
