#include "components/core/csv.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "components/core/text.hpp"

namespace farshore::core {
namespace {

constexpr int maxTitleLines = 100;
constexpr std::size_t maxFields = 16384;
constexpr std::size_t absent = std::string_view::npos;

/// " Look-X" is "look_x"; "# x" and "x (m)" are "x".
std::string columnName(std::string_view field) {
    if (field.starts_with('#')) field.remove_prefix(1);
    if (field.ends_with("(m)") || field.ends_with("(s)")) field.remove_suffix(3);
    std::string name = lowerCase(trim(field));
    std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
    return name;
}

/// The required columns that a row does not name.
std::vector<std::string_view> missingFrom(std::span<const std::string_view> row, std::span<const CsvColumn> columns) {
    std::vector<std::string_view> missing;
    for (const CsvColumn& column : columns) {
        if (column.required && !std::ranges::contains(row, column.name, columnName)) {
            missing.push_back(column.name);
        }
    }
    return missing;
}

bool isEmpty(std::span<const std::string_view> fields) {
    return std::ranges::all_of(fields, &std::string_view::empty);
}

bool hasNumber(std::span<const std::string_view> fields) {
    return std::ranges::any_of(fields, [](std::string_view field) { return parseNumber(field).has_value(); });
}

bool hasExtension(std::string_view field) {
    const std::string name = lowerCase(trim(field));
    const std::size_t dot = name.find_last_not_of("abcdefghijklmnopqrstuvwxyz");
    return dot != absent && name[dot] == '.' && dot + 1 < name.size();
}

}  // namespace

bool CsvReader::Rows::next() {
    if (rest.empty()) return false;
    fields.clear();
    unquoted.clear();
    line = ++linesRead;
    const std::string_view start = rest;
    fields.push_back(takeField());
    const bool skips = width > 0 && isComment(start.substr(0, start.size() - rest.size()));
    if (skips && unquoted.empty()) {
        std::ignore = takeLine(rest);  // A quote in it opens nothing, unless a spreadsheet has saved it as a row.
    } else {
        takeOtherFields();
    }
    if (skips) {
        fields.assign(1, "");
        unclosedQuote = false;
    }
    return true;
}

void CsvReader::Rows::takeOtherFields() {
    while (rest.starts_with(separator) && fields.size() < maxFields) {
        rest.remove_prefix(1);
        fields.push_back(takeField());
    }
    if (const std::string_view overflow = takeLine(rest); !overflow.empty()) fields.push_back(overflow);
}

/// Whether the row is a comment, once its first field has been passed. `text` is that field as the file has it. A row
/// may also start with a colour such as #c03020, or a name such as "#1 hut".
bool CsvReader::Rows::isComment(std::string_view text) const {
    if (!fields.front().starts_with('#')) return false;
    const std::string_view others = rest.substr(0, rest.find_first_of("\r\n"));
    Rows row{.rest = others, .separator = separator, .width = width, .fields = {""}};
    row.takeOtherFields();
    if (isEmpty(row.fields)) return true;
    if (!unquoted.empty()) return fields.front().starts_with("# ");

    std::string_view words = text.substr(text.find('#') + 1);
    if (!words.empty() && isBlank(words.front())) return true;
    words = words.substr(0, words.find('#'));
    const bool isWholeRow = static_cast<std::size_t>(std::ranges::count(others, separator)) + 1 >= width;
    return !isWholeRow && trim(words).contains(' ') && words.find_first_of("0123456789") != 0 && !hasExtension(words);
}

std::string_view CsvReader::Rows::takeField() {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    const std::string_view quoted = rest.starts_with('"') ? takeQuoted() : "";
    const auto ends = [this](char c) { return c == separator || c == '\n' || c == '\r'; };
    std::string_view plain(rest.begin(), std::ranges::find_if(rest, ends));
    rest.remove_prefix(plain.size());
    if (const std::size_t note = plain.contains('#') ? findNote(plain) : absent; note != absent) {
        plain = plain.substr(0, note);
        rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
    }
    if (quoted.empty()) return trim(plain);
    return trim(plain.empty() ? quoted : unquoted.emplace_back(quoted).append(plain));
}

/// Where a row's note starts, in the field just passed. Colours, names of files and free text also hold #.
std::size_t CsvReader::Rows::findNote(std::string_view field) const {
    const bool endsLine = !rest.starts_with(separator);
    const bool isLast = endsLine || fields.size() + 1 >= width;
    const auto isInFile = [&](std::size_t at) { return hasExtension(field.substr(at, field.find('#', at + 1) - at)); };
    const auto isBeforeBlank = [&](std::size_t at) {
        return at + 1 < field.size() ? isBlank(field[at + 1]) : endsLine;
    };
    const auto isBeforeNote = [&](std::size_t at) {
        return isBeforeBlank(at) || (at + 1 < field.size() && !isInFile(at));
    };

    const std::size_t first = field.find('#');
    if (trim(field.substr(0, first)).empty()) {
        const bool startsRow = fields.empty() && unquoted.empty();
        if (!startsRow && (isBeforeBlank(first) || (width > 0 && fields.size() >= width))) return first;
    } else if (isBeforeNote(first) && parseNumber(field.substr(0, first))) {
        return first;
    }
    for (std::size_t at = first; isLast && at != absent; at = field.find('#', at + 1)) {
        if (at > 0 && isBlank(field[at - 1]) && isBeforeNote(at)) return at;
    }
    return absent;
}

std::string_view CsvReader::Rows::takeQuoted() {
    std::string& field = unquoted.emplace_back();
    while (rest.starts_with('"')) {
        const std::size_t close = rest.find('"', 1);
        if (close == absent) {
            unclosedQuote = true;
            break;
        }
        field += rest.substr(1, close - 1);
        rest.remove_prefix(close + 1);
        if (rest.starts_with('"')) field += '"';
    }
    linesRead += static_cast<int>(std::ranges::count(field, '\n'));
    return field;
}

CsvReader::CsvReader(std::string_view bytes, std::string fileName, std::span<const CsvColumn> columns, const Log& log)
    : fileName_(std::move(fileName)), columns_(columns.begin(), columns.end()), positions_(columns.size(), absent) {
    findHeader(plainText(bytes, fileName_));
    matchColumns(log);
    firstRows_ = {.rest = rows_.rest, .separator = rows_.separator, .width = rows_.width};
}

/// The header may be written as a comment. That one counts only if no other comes before the first row with a number.
void CsvReader::findHeader(std::string_view text) {
    std::vector<std::string_view> fewestMissing = missingFrom({}, columns_);
    Place nearest{fileName_};
    bool isFound = false;
    for (int line = 1; line <= maxTitleLines && !text.empty(); ++line) {
        const std::string_view candidate = takeLine(text);
        for (const char separator : {',', ';', '\t'}) {
            Rows row{candidate, separator, line - 1, line - 1};
            if (!row.next()) break;
            row.rest = text;
            const bool isMarked = row.fields.front().starts_with('#');
            std::vector<std::string_view> missing = missingFrom(row.fields, columns_);
            if (missing.empty()) {
                if (!isMarked || !isFound) rows_ = std::move(row);
                if (!isMarked) return;
                isFound = true;
            } else if (isFound) {
                if (separator == rows_.separator && !isMarked && hasNumber(row.fields)) return;
            } else if (missing.size() < fewestMissing.size()) {
                fewestMissing = std::move(missing);
                nearest.line = line;
            }
        }
    }
    if (isFound) return;
    std::string names;
    for (const std::string_view name : fewestMissing) names += (names.empty() ? "" : ", ") + std::string(name);
    if (nearest.line > 0) throw InputError(nearest, "the header has no column named " + names);
    throw InputError(nearest, "has no header: a row that names " + names + ", split by commas, semicolons or tabs");
}

void CsvReader::matchColumns(const Log& log) {
    std::vector<std::string_view> names(columns_.size());
    std::ranges::transform(columns_, names.begin(), &CsvColumn::name);
    rows_.width = rows_.fields.size();
    for (std::size_t position = 0; position < rows_.width; ++position) {
        const std::string name = columnName(rows_.fields[position]);
        const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        if (column < names.size()) {
            if (std::exchange(positions_[column], position) != absent) throw error(column, "is in the header twice");
        } else if (!name.empty()) {
            log.warn(
                fmt::format("{}: column {} is not used{}", place().text(), inQuotes(name), didYouMean(name, names)));
        }
    }
}

bool CsvReader::next() {
    while (rows_.next()) {
        if (std::exchange(rows_.unclosedQuote, false)) throw InputError(place(), "a quote is never closed");
        if (isEmpty(rows_.fields)) continue;
        const std::size_t width = rows_.fields.size();
        if (width <= rows_.width || isEmpty(std::span(rows_.fields).subspan(rows_.width))) return true;
        throw InputError(place(),
                         fmt::format("has {} fields but the header has {}{}", width, rows_.width,
                                     rows_.separator == ',' ? "; put quotes round any that holds a comma" : ""));
    }
    return false;
}

std::string_view CsvReader::text(std::size_t column) const {
    return positions_[column] < rows_.fields.size() ? rows_.fields[positions_[column]] : "";
}

double CsvReader::number(std::size_t column) const {
    if (const auto value = optionalNumber(column)) return *value;
    throw error(column, "is empty; it must be a number");
}

std::optional<double> CsvReader::optionalNumber(std::size_t column) const {
    const std::string_view field = text(column);
    if (field.empty()) return std::nullopt;
    if (rows_.separator != ',' && mayGroupThousands(field, '.') && usesDecimalCommas()) {
        throw error(column, "is ambiguous: " + inQuotes(field) + " has a point, but other numbers have decimal commas");
    }
    if (const auto value = parseNumber(field)) return value;
    if (mayGroupThousands(field, ',') && usesDecimalCommas()) return parseNumber(std::string(field) + '0');
    throw error(column, whyNotANumber(field));
}

/// One number such as "0,5" settles what "1,250" means in the whole file.
bool CsvReader::usesDecimalCommas() const {
    if (decimalCommas_) return *decimalCommas_;
    bool found = false;
    for (Rows rows = firstRows_; !found && rows.next();) {
        found = std::ranges::any_of(
            rows.fields, [](std::string_view field) { return field.find(',') != absent && parseNumber(field); });
    }
    return decimalCommas_.emplace(found);
}

InputError CsvReader::error(std::size_t column, std::string_view cause) const {
    return {place(), fmt::format("column {} {}", columns_[column].name, cause)};
}

}  // namespace farshore::core
