#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Text as people save it. Nothing here depends on the locale, and letter case is that of ASCII.
namespace farshore::core {

[[nodiscard]] constexpr bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

/// Without the spaces, tabs, line ends and no-break spaces at either end.
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// A file's text without its byte order mark. Throws InputError if it is UTF-16 or binary.
[[nodiscard]] std::string_view plainText(std::string_view bytes, const std::string& fileName);

/// Removes the first line and its LF, CRLF or CR from `text`, and returns the line.
[[nodiscard]] std::string_view takeLine(std::string_view& text);

struct Line {
    std::string_view text;  ///< Without its line end.
    int number = 0;         ///< From 1.
};

/// Every line of `plainText(bytes)`.
[[nodiscard]] std::vector<Line> splitLines(std::string_view bytes, const std::string& fileName);

/// With a comma as the mark: "1,000" and "-12,345", but not "0,125" or "1234,567".
[[nodiscard]] bool mayGroupThousands(std::string_view text, char mark);
/// A finite number: "-1.5", "+2e3", or "0,5". Not "1,000", which is one in some countries and a thousand in others.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
/// Why `parseNumber` refuses the text, to follow a key's name: `must be a number, got "abc"`.
[[nodiscard]] std::string whyNotANumber(std::string_view text);

/// The text in quotes for a message, on one line, and cut short if it is long.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// The choice that `word` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string_view> nearestWord(std::string_view word,
                                                          std::span<const std::string_view> choices);
/// The end of a message: `; did you mean "slope"?`, or nothing if no choice is close.
[[nodiscard]] std::string didYouMean(std::string_view word, std::span<const std::string_view> choices);

}  // namespace farshore::core
