#include "apps/farshore/arguments.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include "apps/farshore/pose.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

namespace po = boost::program_options;

po::options_description toBoost(std::span<const Option> options) {
    po::options_description description("Options", 110, 78);
    for (const Option& option : options) {
        if (option.value) {
            description.add_options()(option.name, po::value<std::string>()->value_name(option.value), option.help);
        } else {
            description.add_options()(option.name, option.help);
        }
    }
    return description;
}

std::vector<po::option> parse(const std::vector<std::string>& words, std::span<const Option> options) {
    constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
        const po::options_description description = toBoost(options);
        return po::command_line_parser(words).options(description).style(style).run().options;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> spellings;
        for (const Option& option : options) {
            const std::string_view name = option.name;
            spellings.push_back(fmt::format("--{}", name.substr(0, name.find(','))));
        }
        const std::vector<std::string_view> choices(spellings.begin(), spellings.end());
        throw UsageError(error.what() + core::didYouMean(error.get_option_name(), choices));
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, std::span<const Option> options,
                     Clock::time_point processStart)
    : processStart_(processStart) {
    for (const po::option& given : parse(words, options)) {
        const std::string& name = given.string_key;
        const std::string value = given.value.empty() ? "" : given.value.front();
        if (name.empty()) {
            if (operand_) throw UsageError("unexpected " + core::inQuotes(value) + "; quote a value that has spaces");
            operand_ = value;
            continue;
        }
        const auto repeats = [&](const Option& option) { return option.repeatable && option.name == name; };
        if (has(name) && std::ranges::none_of(options, repeats))
            throw UsageError(fmt::format("--{} is given twice", name));
        values_[name].push_back(value);
    }
}

std::span<const std::string> Arguments::all(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    return has(name) ? std::optional(all(name).back()) : std::nullopt;
}

std::optional<double> Arguments::number(std::string_view name, double min, double max) const {
    const auto given = text(name);
    if (!given) return std::nullopt;
    const auto value = core::parseNumber(*given);
    if (!value) throw UsageError(fmt::format("--{} {}", name, core::whyNotANumber(*given)));
    if (*value < min || *value > max) {
        throw UsageError(fmt::format("--{} must be from {} to {}, got {}", name, min, max, *given));
    }
    return value;
}

std::vector<double> Arguments::numbers(std::string_view name, std::string_view form, char separator) const {
    const auto given = text(name);
    if (!given) return {};
    const std::string malformed = fmt::format("--{} must be {}, got {}", name, form, core::inQuotes(*given));
    std::vector<double> values;
    std::istringstream parts(core::lowerCase(*given));
    for (std::string part; std::getline(parts, part, separator);) {
        const auto value = core::parseNumber(part);
        if (!value) throw UsageError(malformed);
        if (std::abs(*value) > largestCoordinate) {
            throw UsageError(fmt::format("--{} takes numbers up to {:g}, got {}", name, largestCoordinate, part));
        }
        values.push_back(*value);
    }
    if (std::ssize(values) != std::ranges::count(form, separator) + 1) throw UsageError(malformed);
    return values;
}

double Arguments::secondsSinceStart() const {
    return std::chrono::duration<double>(Clock::now() - processStart_).count();
}

Arguments Arguments::with(const std::string& name, std::string value) const {
    Arguments copy = *this;
    copy.values_[name].push_back(std::move(value));
    return copy;
}

Arguments Arguments::startedAgo(double seconds) const {
    Arguments copy = *this;
    copy.processStart_ = Clock::now() - std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
    return copy;
}

std::string describe(std::span<const Option> options) {
    std::ostringstream text;
    text << toBoost(options);
    return text.str();
}

}  // namespace farshore::app
