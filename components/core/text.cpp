#include "components/core/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "components/core/error.hpp"

namespace farshore::core {
namespace {

constexpr std::string_view noBreakSpace = "\xc2\xa0";
constexpr std::string_view minusSign = "\xe2\x88\x92";

constexpr bool isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::optional<double> parseWithPoint(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

/// How many letters must be added, dropped, changed or swapped with a neighbour.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> last = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> beforeLast = std::exchange(last, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], beforeLast[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty()) {
        if (isSpace(text.front())) {
            text.remove_prefix(1);
        } else if (isSpace(text.back())) {
            text.remove_suffix(1);
        } else if (text.starts_with(noBreakSpace)) {
            text.remove_prefix(noBreakSpace.size());
        } else if (text.ends_with(noBreakSpace)) {
            text.remove_suffix(noBreakSpace.size());
        } else {
            break;
        }
    }
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view plainText(std::string_view bytes, const std::string& fileName) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        throw InputError({fileName}, "is saved as UTF-16; save it as UTF-8");
    }
    if (bytes.contains('\0')) {
        throw InputError({fileName}, "holds zero bytes, so it is binary or UTF-16; it must be UTF-8 text");
    }
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (bytes.starts_with(byteOrderMark)) bytes.remove_prefix(byteOrderMark.size());
    return bytes;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::vector<Line> splitLines(std::string_view bytes, const std::string& fileName) {
    std::vector<Line> lines;
    std::string_view text = plainText(bytes, fileName);
    for (int number = 1; !text.empty(); ++number) lines.push_back({takeLine(text), number});
    return lines;
}

bool mayGroupThousands(std::string_view text, char mark) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t at = text.find(mark);
    return at >= 1 && at <= 3 && text.size() == at + 4 && text.front() != '0' &&
           std::ranges::count_if(text, isDigit) == std::ssize(text) - 1;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trim(text);
    if (const auto value = parseWithPoint(text)) return value;
    if (text.starts_with(minusSign)) return parseNumber('-' + std::string(text.substr(minusSign.size())));
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma + 1 == text.size() || mayGroupThousands(text, ','))
        return std::nullopt;
    return parseWithPoint(std::string(text).replace(comma, 1, 1, '.'));
}

std::string whyNotANumber(std::string_view text) {
    text = trim(text);
    if (!mayGroupThousands(text, ',')) return "must be a number, got " + inQuotes(text);
    const auto withComma = [text](const char* as) { return std::string(text).replace(text.find(','), 1, as); };
    return "is ambiguous: write " + inQuotes(text) + " as " + withComma("") + " or as " + withComma(".");
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::size_t end = std::min(text.size(), longest);
    while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;  // Not within a UTF-8 letter.
    std::string quoted = "\"";
    for (const unsigned char byte : text.substr(0, end)) {
        quoted += byte < ' ' ? fmt::format("\\x{:02x}", byte) : std::string(1, static_cast<char>(byte));
    }
    return quoted + (end < text.size() ? "...\"" : "\"");
}

std::optional<std::string_view> nearestWord(std::string_view word, std::span<const std::string_view> choices) {
    std::optional<std::string_view> nearest;
    std::size_t least = std::string_view::npos;
    for (const std::string_view choice : choices) {
        const std::size_t allowed = std::clamp<std::size_t>(choice.size() / 3, 1, 3);
        if (word.size() > choice.size() + allowed) continue;
        const std::size_t distance = editDistance(lowerCase(word), lowerCase(choice));
        if (distance > allowed || distance >= std::min(least, choice.size())) continue;
        least = distance;
        nearest = choice;
    }
    return nearest;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> choices) {
    const auto nearest = nearestWord(word, choices);
    return nearest ? "; did you mean " + inQuotes(*nearest) + '?' : "";
}

}  // namespace farshore::core
