#include "components/sources/tes3/encoding.hpp"

#include <algorithm>
#include <cstdint>

#include <iconv.h>

namespace farshore::sources::tes3 {

std::string toUtf8(std::string_view text, Encoding encoding) {
    std::string source(text);
    if (std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; })) return source;

    iconv_t converter = iconv_open("UTF-8", ("CP" + std::to_string(static_cast<int>(encoding))).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return source;
    std::string result(3 * text.size(), '\0');
    char* from = source.data();
    char* to = result.data();
    std::size_t unread = source.size();
    std::size_t unused = result.size();
    iconv(converter, &from, &unread, &to, &unused);
    iconv_close(converter);
    return unread == 0 ? result.substr(0, result.size() - unused) : source;
}

}  // namespace farshore::sources::tes3
