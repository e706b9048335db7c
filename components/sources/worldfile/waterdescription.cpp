#include "components/sources/worldfile/waterdescription.hpp"

#include <fmt/core.h>

#include "components/core/text.hpp"
#include "components/settings/values.hpp"
#include "components/sources/worldfile/description.hpp"
#include "components/sources/worldfile/section.hpp"

namespace farshore::sources::worldfile {
namespace {

using Path = std::filesystem::path;

struct PointsWanted {
    std::size_t least;
    std::size_t mostNumbers;
    std::string_view text;
};

/// The first word with a comma between two digits, or nothing.
std::string_view withDecimalComma(std::string_view text) {
    const auto isDigit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    for (std::size_t comma = 0; (comma = text.find(',', comma + 1)) != std::string_view::npos;) {
        if (!isDigit(comma - 1) || !isDigit(comma + 1)) continue;
        const std::size_t start = text.find_last_of(" \t;", comma) + 1;
        return text.substr(start, text.find_first_of(" \t;,", comma + 1) - start);
    }
    return {};
}

void readPoints(const settings::IniEntry& entry, const PointsWanted& wanted, ShapeDescription& shape) {
    const auto refuseDecimalCommas = [&] {
        const std::string_view number = withDecimalComma(entry.value);
        if (number.empty()) return;
        throw shape.error(core::inQuotes(number) +
                          " seems to have a decimal comma, but commas part the points here; write it with a point, or "
                          "put a space after the comma");
    };
    // "0 0,5 9, 20 0,5 8" would pass for four points.
    if (wanted.mostNumbers > 2 && (entry.value.contains(", ") || entry.value.contains(';'))) refuseDecimalCommas();
    for (const std::string_view item : splitList(entry.value)) {
        const settings::IniEntry point{
            .section = entry.section, .key = entry.key, .value = std::string(item), .place = entry.place};
        const std::vector<double> numbers = settings::toNumbers(point);
        if (shape.points.empty()) shape.hasHeights = numbers.size() == 3;
        const bool isPoint = numbers.size() >= 2 && numbers.size() <= wanted.mostNumbers;
        if (!isPoint || shape.hasHeights != (numbers.size() == 3)) {
            refuseDecimalCommas();
            throw isPoint ? shape.error("give every point a z, or none") : settings::badValue(point, wanted.text);
        }
        shape.points.emplace_back(numbers[0], numbers[1], shape.hasHeights ? numbers[2] : 0);
    }
    if (shape.points.size() < wanted.least) throw settings::badValue(entry, wanted.text);
}

ShapeDescription readShape(const settings::IniEntry& entry, const Path& folder, const PointsWanted& wanted) {
    ShapeDescription shape{.place = entry.place, .label = fmt::format("[{}] {}", entry.section, entry.key)};
    const std::string_view firstWord = std::string_view(entry.value).substr(0, entry.value.find_first_of(" \t,;"));
    // A file's name may start with a number, but has an extension.
    const std::string extension = Path(entry.value).extension().string();
    const bool hasExtension = extension.size() > 1 && std::isalpha(static_cast<unsigned char>(extension[1])) != 0;
    if (core::parseNumber(firstWord) && !hasExtension) {
        readPoints(entry, wanted, shape);
    } else {
        const Resource file = toResource(entry.value, folder, {}, entry.place);
        shape.file = file.path;
    }
    return shape;
}

}  // namespace

LakeDescription readLake(Section& section, const Path& folder, const core::Log& log) {
    constexpr PointsWanted wanted{3, 2, "a vector file, or three or more points as x y, with commas between"};
    LakeDescription lake{section.name(), readShape(section.require("outline"), folder, wanted),
                         section.number("level", {-raster::maxHeight, raster::maxHeight})};
    section.warnOfUnused(log);
    return lake;
}

RiverDescription readRiver(Section& section, const Path& folder, const core::Log& log) {
    constexpr PointsWanted wanted{2, 3, "a vector file, or two or more points as x y or x y z, with commas between"};
    RiverDescription river{section.name(), readShape(section.require("line"), folder, wanted)};
    river.width = section.number("width", {1, 10'000}).value_or(river.width);
    river.speed = section.number("speed", {0, 30}).value_or(river.speed);
    section.warnOfUnused(log);
    return river;
}

}  // namespace farshore::sources::worldfile
