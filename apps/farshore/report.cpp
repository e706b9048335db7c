#include "apps/farshore/report.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace farshore::app {

std::string cellOf(const Report& value) {
    if (value.is_null()) return "none";
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_float()) return fmt::format("{}", value.get<double>());
    if (!value.is_structured()) return value.dump();
    std::string cell;
    for (const auto& part : value.items()) {
        if (!cell.empty()) cell += value.is_array() ? ", " : "   ";
        cell += value.is_array() ? cellOf(part.value()) : fmt::format("{} {:<7}", part.key(), cellOf(part.value()));
    }
    return cell.substr(0, cell.find_last_not_of(' ') + 1);
}

void print(const Report& report, const Arguments& arguments) {
    if (arguments.has(jsonOption.name)) {
        // Messages quote files, which need not be valid UTF-8.
        fmt::print("{}\n", report.dump(2, ' ', false, Report::error_handler_t::replace));
        return;
    }
    for (const auto& row : report.items()) {
        std::string label = row.key();
        std::ranges::replace(label, '_', ' ');
        fmt::print("{:<18}{}\n", label, cellOf(row.value()));
    }
}

}  // namespace farshore::app
