#include "components/render/hoist.hpp"

#include <utility>

#include <fmt/core.h>

#include "components/core/text.hpp"

namespace farshore::render {

std::string withUniformsHoisted(std::string_view source) {
    constexpr std::string_view keyword = ") uniform ";
    std::string result;
    std::string copies;
    bool isInBlock = false;
    while (!source.empty()) {
        const std::string_view line = core::takeLine(source);
        const std::string_view code = line.substr(0, line.find("//"));
        const bool isPlain = code.starts_with("layout(location") && code.contains(keyword);
        isInBlock = code.starts_with("layout(std140") || (isInBlock && code != "};");
        if ((isPlain || isInBlock) && code.contains(';')) {
            const std::size_t start = isPlain ? code.find(keyword) + keyword.size() : code.find_first_not_of(' ');
            const std::size_t name = code.find(' ', start) + 1;
            result += fmt::format("{}stored_{}\n", code.substr(0, name), code.substr(name));
            copies += fmt::format("{} = stored_{};\n", code.substr(start, code.find(';') - start),
                                  code.substr(name, code.find_first_of("[;") - name));
        } else {
            result.append(line).push_back('\n');
        }
        if (!isInBlock) result += std::exchange(copies, {});
    }
    return result;
}

}  // namespace farshore::render
