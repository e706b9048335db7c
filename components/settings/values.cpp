#include "components/settings/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "components/core/text.hpp"

namespace farshore::settings {
namespace {

core::InputError entryError(const IniEntry& entry, std::string_view cause) {
    return {entry.place, fmt::format("[{}] {} {}", entry.section, entry.key, cause)};
}

double numberIn(const IniEntry& entry, std::string_view text) {
    if (const auto number = core::parseNumber(text)) return *number;
    throw entryError(entry, core::whyNotANumber(text));
}

}  // namespace

core::InputError badValue(const IniEntry& entry, std::string_view wanted) {
    const bool plain = core::parseNumber(entry.value).has_value();
    return entryError(entry,
                      fmt::format("must be {}, got {}", wanted, plain ? entry.value : core::inQuotes(entry.value)));
}

bool toBool(const IniEntry& entry) {
    const std::string word = core::lowerCase(entry.value);
    if (std::ranges::contains(std::array{"true", "yes", "on", "1"}, word)) return true;
    if (std::ranges::contains(std::array{"false", "no", "off", "0"}, word)) return false;
    throw badValue(entry, "true or false");
}

double toNumber(const IniEntry& entry) {
    return numberIn(entry, entry.value);
}

long long toInteger(const IniEntry& entry) {
    using Limits = std::numeric_limits<long long>;
    const double number = toNumber(entry);
    if (number != std::trunc(number)) throw badValue(entry, "a whole number");
    if (std::abs(number) >= 0x1p63) return number > 0 ? Limits::max() : Limits::min();
    // A double holds only 53 bits, and a seed may have more.
    const bool digitsOnly = entry.value.find_first_not_of("+-0123456789") == std::string::npos;
    return digitsOnly ? std::stoll(entry.value) : static_cast<long long>(number);
}

std::vector<double> toNumbers(const IniEntry& entry) {
    std::string list = entry.value;
    const bool oneWord = list.find_first_of(" \t") == std::string::npos;
    if (oneWord && !core::parseNumber(list) && !core::mayGroupThousands(list, ',')) {
        std::ranges::replace(list, ',', ' ');
    }
    std::vector<double> numbers;
    for (std::string_view rest = core::trim(list); !rest.empty();) {
        std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        rest = core::trim(rest.substr(word.size()));
        if (word.ends_with(',') || word.ends_with(';')) word.remove_suffix(1);
        if (!word.empty()) numbers.push_back(numberIn(entry, word));
    }
    return numbers;
}

}  // namespace farshore::settings
