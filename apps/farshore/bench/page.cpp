#include "apps/farshore/bench/page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/core.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include "components/core/files.hpp"

namespace farshore::app {
namespace {

std::string asJpeg(const core::Image& picture) {
    constexpr int quality = 85;
    std::string bytes;
    const auto append = [](void* to, void* part, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(part), size);
    };
    stbi_flip_vertically_on_write(1);
    stbi_write_jpg_to_func(append, &bytes, picture.width, picture.height, 4, picture.pixels.data(), quality);
    return bytes;
}

std::string asBase64(const std::string& bytes) {
    using namespace boost::archive::iterators;
    using Encoder = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
    return std::string(Encoder(bytes.begin()), Encoder(bytes.end())).append((3 - bytes.size() % 3) % 3, '=');
}

/// With no "<" in it, no name can end the element that holds the JSON, or start another.
std::string asScriptText(const Report& data) {
    return boost::replace_all_copy(data.dump(-1, ' ', false, Report::error_handler_t::replace), "<", "\\u003c");
}

std::string_view part(std::string_view name) {
    return core::embeddedFile(fmt::format("report/{}", name)).value();
}

}  // namespace

std::string asDataUri(core::Image picture) {
    constexpr int longestSide = 1280;
    while (std::max(picture.width, picture.height) > longestSide) picture = core::halved(picture);
    return "data:image/jpeg;base64," + asBase64(asJpeg(picture));
}

std::string pageOf(const Report& data) {
    return fmt::format(fmt::runtime(part("page.html")), fmt::arg("style", part("page.css")),
                       fmt::arg("data", asScriptText(data)), fmt::arg("elements", part("elements.js")),
                       fmt::arg("charts", part("charts.js")), fmt::arg("sections", part("sections.js")));
}

}  // namespace farshore::app
