#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "components/core/error.hpp"
#include "components/core/log.hpp"

namespace farshore::core {

struct CsvColumn {
    std::string_view name;  ///< Lower case; `_` also matches a space or a hyphen.
    bool required = true;
};

/// Reads a table row by row, as spreadsheets save it: split by commas, semicolons or tabs, with quotes, a title above
/// the header, empty rows, comments and decimal commas. A column is named by its index in `columns`, wherever the file
/// has it. Every function throws InputError, naming the line and the column.
class CsvReader {
public:
    /// `bytes` must outlive the reader. Columns that were not asked for get a warning.
    CsvReader(std::string_view bytes, std::string fileName, std::span<const CsvColumn> columns, const Log& log);

    /// Moves to the next row that is neither empty nor a `# comment`. False at the end.
    [[nodiscard]] bool next();

    /// Trimmed, and good until the next row. Empty if the file lacks the column.
    [[nodiscard]] std::string_view text(std::size_t column) const;
    [[nodiscard]] double number(std::size_t column) const;
    /// Nothing for an empty field.
    [[nodiscard]] std::optional<double> optionalNumber(std::size_t column) const;

    [[nodiscard]] Place place() const { return {fileName_, rows_.line}; }
    /// An error to throw: "file:line: column x " and the cause.
    [[nodiscard]] InputError error(std::size_t column, std::string_view cause) const;

private:
    /// Splits text into rows of fields.
    struct Rows {
        std::string_view rest;
        char separator = ',';
        int line = 0;  ///< Where the current row starts.
        int linesRead = 0;
        std::size_t width = 0;  ///< The header's, once it is found.
        bool unclosedQuote = false;
        std::vector<std::string_view> fields;
        std::deque<std::string> unquoted;  ///< Owns the fields that differ from their text in the file.

        /// A comment is a row of one empty field.
        bool next();
        void takeOtherFields();
        std::string_view takeField();
        std::string_view takeQuoted();
        [[nodiscard]] bool isComment(std::string_view text) const;
        [[nodiscard]] std::size_t findNote(std::string_view field) const;
    };

    void findHeader(std::string_view text);
    void matchColumns(const Log& log);
    [[nodiscard]] bool usesDecimalCommas() const;

    std::string fileName_;
    std::vector<CsvColumn> columns_;
    std::vector<std::size_t> positions_;  ///< Of each column among the fields.
    Rows rows_;
    Rows firstRows_;
    mutable std::optional<bool> decimalCommas_;
};

}  // namespace farshore::core
