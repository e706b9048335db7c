#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "components/core/error.hpp"

namespace farshore::sources::assets {

/// Steps through an OBJ or MTL file: on each line, a keyword and then words.
class Statements {
public:
    /// Throws InputError if the bytes are not text. They must outlive this.
    Statements(std::string_view bytes, std::string fileName);

    /// Goes to the next line that says anything, if there is one.
    [[nodiscard]] bool next();
    /// In lower case.
    [[nodiscard]] std::string_view keyword() const { return keyword_; }
    [[nodiscard]] int line() const { return line_; }

    /// The next word. Empty at the end of the line, or at a comment.
    [[nodiscard]] std::string_view peek() const;
    /// Takes it.
    std::string_view word();
    /// Takes the next word, if it starts with a number. A comma may stand for the point.
    std::optional<float> number();
    /// The same, but it throws InputError if there is none.
    [[nodiscard]] float requiredNumber();
    /// What is left of the line, as a name that may hold spaces.
    [[nodiscard]] std::string_view rest() const;
    /// Takes a name that is in quotes, or else runs to the end of the line or of an extension such as ".png".
    std::string_view fileName();

    [[nodiscard]] core::InputError error(std::string_view cause) const { return {{fileName_, line_}, cause}; }

private:
    std::string fileName_;
    std::string_view text_;  ///< After this line.
    std::string_view left_;  ///< Of this line.
    std::string joined_;     ///< Lines that a backslash makes one.
    std::string keyword_;
    int line_ = 0;
};

}  // namespace farshore::sources::assets
