#include "components/sources/assets/statements.hpp"

#include <algorithm>
#include <charconv>

#include "components/core/text.hpp"

namespace farshore::sources::assets {
namespace {

constexpr auto isBlank = [](char c) { return c == ' ' || c == '\t'; };

/// What follows it is ignored, as in the "-1.#IND" that some exporters write.
std::optional<float> leadingNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (fault != std::errc()) return std::nullopt;
    const std::size_t length = end - word.data();
    if (length == word.size() || *end != ',' || word.contains('.')) return static_cast<float>(value);
    return leadingNumber(std::string(word).replace(length, 1, 1, '.'));
}

}  // namespace

Statements::Statements(std::string_view bytes, std::string fileName)
    : fileName_(std::move(fileName)), text_(core::plainText(bytes, fileName_)) {}

bool Statements::next() {
    while (!text_.empty()) {
        ++line_;
        left_ = core::trim(core::takeLine(text_));
        if (left_.starts_with('#')) continue;
        if (left_.ends_with('\\')) {
            for (joined_ = left_; joined_.ends_with('\\'); ++line_) {
                joined_.back() = ' ';
                joined_ += core::trim(core::takeLine(text_));
            }
            left_ = joined_;
        }
        keyword_ = core::lowerCase(word());
        if (!keyword_.empty()) return true;
    }
    return false;
}

std::string_view Statements::peek() const {
    const auto* start = std::ranges::find_if_not(left_, isBlank);
    return {start, start != left_.end() && *start == '#' ? start : std::find_if(start, left_.end(), isBlank)};
}

std::string_view Statements::word() {
    const std::string_view found = peek();
    left_ = {found.end(), left_.end()};
    return found;
}

std::optional<float> Statements::number() {
    const std::string_view before = left_;
    const std::optional<float> value = leadingNumber(word());
    if (!value) left_ = before;
    return value;
}

float Statements::requiredNumber() {
    if (const std::optional<float> value = number()) return *value;
    throw error(core::inQuotes(keyword_) + " needs a number, got " + core::inQuotes(word()));
}

std::string_view Statements::rest() const {
    return core::trim(left_.substr(0, left_.find(" # ")));
}

}  // namespace farshore::sources::assets
