#include <algorithm>
#include <cmath>
#include <filesystem>
#include <type_traits>

#include <fmt/format.h>

#include "components/core/color.hpp"
#include "components/core/paths.hpp"
#include "components/core/text.hpp"
#include "components/settings/schema.hpp"
#include "components/settings/values.hpp"

namespace farshore::settings {
namespace {

template <class Type>
concept Choice = std::is_enum_v<Type>;
template <class Type>
concept Optional = std::is_same_v<Type, std::optional<typename Type::value_type>>;

std::string inWords(const Range& range) {
    if (!std::isfinite(range.min)) return "";
    if (!std::isfinite(range.max)) return fmt::format(" {} {}", range.excludesMin ? "above" : "of at least", range.min);
    if (range.excludesMin) return fmt::format(" above {} and at most {:.7g}", range.min, range.max);
    return fmt::format(" from {:.7g} to {:.7g}", range.min, range.max);
}

std::string acceptedBy(bool, const Range&) {
    return "true or false";
}

std::string acceptedBy(int, const Range& range) {
    return "a whole number" + inWords(range);
}

std::string acceptedBy(double, const Range& range) {
    return (range.orZero ? "0, or a number" : "a number") + inWords(range);
}

std::string acceptedBy(const std::string&, const Range&) {
    return "some text";
}

std::string acceptedBy(core::Rgba, const Range&) {
    return "a colour such as #ffd080";
}

std::string acceptedBy(const File&, const Range&) {
    return "none, or a file";
}

std::string acceptedBy(const LookName&, const Range&) {
    return "exact, modern, or a file";
}

std::string acceptedBy(Choice auto choice, const Range&) {
    const auto names = choices(choice);
    return fmt::format("{} or {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

template <class Type>
std::string acceptedBy(const std::optional<Type>&, const Range& range) {
    return "none, or " + acceptedBy(Type{}, range);
}

/// OpenMW's switch between its two kinds of water.
bool isWaterShader(std::string_view section, std::string_view key) {
    return core::equalsIgnoringCase(section, "Water") && core::equalsIgnoringCase(key, "shader");
}

IniEntry inOurSpelling(IniEntry entry) {
    if (isWaterShader(entry.section, entry.key)) entry.value = toBool(entry) ? "3" : "1";
    if (entry.key == "style" && core::equalsIgnoringCase(entry.value, "stylized")) entry.value = "stylised";
    return entry;
}

/// A path starts at the folder of the file that it is written in.
std::string pathIn(const IniEntry& entry, const Setting& setting) {
    if (entry.value.empty()) throw badValue(entry, setting.accepted());
    return core::namedFile(std::filesystem::path(entry.place.file).parent_path(), entry.value).string();
}

template <class Type>
Type parse(const IniEntry& entry, const Setting& setting) {
    if constexpr (std::is_same_v<Type, bool>) {
        return toBool(entry);
    } else if constexpr (std::is_same_v<Type, std::string>) {
        if (entry.value.empty()) throw badValue(entry, setting.accepted());
        return entry.value;
    } else if constexpr (std::is_same_v<Type, core::Rgba>) {
        if (const auto color = core::parseColor(entry.value)) return *color;
        throw badValue(entry, setting.accepted());
    } else if constexpr (std::is_same_v<Type, File>) {
        return {core::equalsIgnoringCase(entry.value, "none") ? "" : pathIn(entry, setting)};
    } else if constexpr (std::is_same_v<Type, LookName>) {
        const std::string word = core::lowerCase(entry.value);
        return {isBuiltInLook(word) ? word : pathIn(entry, setting)};
    } else if constexpr (Optional<Type>) {
        if (core::equalsIgnoringCase(entry.value, "none")) return std::nullopt;
        return parse<typename Type::value_type>(entry, setting);
    } else if constexpr (Choice<Type>) {
        const auto names = choices(Type{});
        const auto found = std::ranges::find(names, core::lowerCase(entry.value));
        if (found == names.end()) throw badValue(entry, setting.accepted());
        return static_cast<Type>(found - names.begin());
    } else {
        using Limits = std::numeric_limits<Type>;
        const double number = std::is_integral_v<Type> ? static_cast<double>(toInteger(entry)) : toNumber(entry);
        if (!setting.range.contains(number)) throw badValue(entry, setting.accepted());
        return static_cast<Type>(std::clamp<double>(number, Limits::lowest(), Limits::max()));
    }
}

template <class Type>
Value toValue(const Type& field) {
    if constexpr (Optional<Type>) {
        return field ? toValue(*field) : "none";
    } else if constexpr (Choice<Type>) {
        return std::string(choices(field)[static_cast<std::size_t>(field)]);
    } else if constexpr (std::is_same_v<Type, core::Rgba>) {
        return fmt::format("#{:02x}{:02x}{:02x}", field.r, field.g, field.b);
    } else if constexpr (std::is_base_of_v<File, Type>) {
        return field.path.empty() ? "none" : field.path;
    } else {
        return field;
    }
}

}  // namespace

std::string Setting::name() const {
    return fmt::format("{}/{}", section, key);
}

std::string Setting::accepted() const {
    Settings settings;
    return std::visit([this](const auto* field) { return acceptedBy(*field, range); }, member(settings));
}

std::string Setting::acceptedWithUnit() const {
    return unit.empty() ? accepted() : fmt::format("{} ({})", accepted(), unit);
}

Value Setting::value(Settings settings) const {
    return std::visit([](const auto* field) { return toValue(*field); }, member(settings));
}

std::string Setting::text(const Settings& settings) const {
    return std::visit([](const auto& held) { return fmt::to_string(held); }, value(settings));
}

void Setting::assign(Settings& settings, const IniEntry& entry) const {
    std::visit([&]<class Type>(Type* field) { *field = parse<Type>(inOurSpelling(entry), *this); }, member(settings));
}

bool differIn(Rebuilds what, const Settings& a, const Settings& b) {
    return std::ranges::any_of(schema(), [&](const Setting& setting) {
        return setting.rebuilds == what && setting.value(a) != setting.value(b);
    });
}

void requireInRange(Settings settings) {
    for (const Setting& setting : schema()) {
        const auto isInRange = [&]<class Type>(const Type& value) {
            if constexpr (std::is_same_v<Type, int> || std::is_same_v<Type, double>)
                return setting.range.contains(value);
            return true;
        };
        const Value value = std::visit([](const auto* field) { return toValue(*field); }, setting.member(settings));
        if (std::visit(isInRange, value)) continue;
        throw std::invalid_argument(fmt::format("[{}] {} must be {}, got {}", setting.section, setting.key,
                                                setting.accepted(), setting.text(settings)));
    }
}

bool isBuiltInLook(std::string_view name) {
    return name == "exact" || name == "modern";
}

const Setting* findSetting(std::string_view section, std::string_view key) {
    if (isWaterShader(section, key)) key = "level of detail";
    const auto found = std::ranges::find_if(schema(), [&](const Setting& setting) {
        return core::equalsIgnoringCase(setting.section, section) && core::equalsIgnoringCase(setting.key, key);
    });
    return found == schema().end() ? nullptr : &*found;
}

}  // namespace farshore::settings
