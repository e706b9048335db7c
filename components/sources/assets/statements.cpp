#include "components/sources/assets/statements.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "components/core/text.hpp"

namespace farshore::sources::assets {
namespace {

using core::isBlank;

constexpr auto isLetter = [](unsigned char c) { return std::isalpha(c) != 0; };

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

/// A # that is joined to a word is left, since it may be part of a name, as in "Material #25".
std::string_view withoutComment(std::string_view line) {
    for (std::size_t at = line.find('#', 1); at != std::string_view::npos; at = line.find('#', at + 1)) {
        if (isBlank(line[at - 1]) && (at + 1 == line.size() || isBlank(line[at + 1])))
            return core::trim(line.substr(0, at));
    }
    return core::trim(line);
}

}  // namespace

Statements::Statements(std::string_view bytes, std::string fileName)
    : fileName_(std::move(fileName)), text_(core::plainText(bytes, fileName_)) {}

bool Statements::next() {
    while (!text_.empty()) {
        ++line_;
        left_ = withoutComment(core::takeLine(text_));
        if (left_.starts_with('#')) continue;
        if (left_.ends_with('\\')) {
            for (joined_ = left_; joined_.ends_with('\\'); ++line_) {
                joined_.back() = ' ';
                joined_ += withoutComment(core::takeLine(text_));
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
    return core::trim(left_);
}

std::string_view Statements::fileName() {
    left_ = rest();
    if (const std::size_t close = left_.find('"', 1); left_.starts_with('"') && close != std::string_view::npos)
        return std::exchange(left_, left_.substr(close + 1)).substr(1, close - 1);
    const auto endsName = [this](std::size_t end) {
        const std::string_view last = left_.substr(end - 4, 4);
        return isBlank(left_[end]) && last[0] == '.' && std::ranges::all_of(last.substr(1), isLetter);
    };
    std::size_t end = std::min(4UZ, left_.size());
    while (end < left_.size() && !endsName(end)) ++end;
    return std::exchange(left_, left_.substr(end)).substr(0, end);
}

}  // namespace farshore::sources::assets
