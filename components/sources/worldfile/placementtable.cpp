#include "components/sources/worldfile/placementtable.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "components/core/color.hpp"
#include "components/core/csv.hpp"
#include "components/core/files.hpp"
#include "components/core/random.hpp"
#include "components/core/text.hpp"
#include "components/settings/values.hpp"

namespace farshore::sources::worldfile {
namespace {

using Path = std::filesystem::path;

constexpr std::size_t maxTableBytes = 2UZ << 30;
constexpr std::size_t maxPlacements = 20'000'000;
constexpr std::size_t maxModels = 65'536;

enum Column : std::size_t { Model, X, Y, Z, Heading, Pitch, Roll, Scale, TeamColor, Sway, ContactFoam };
constexpr std::array<core::CsvColumn, 11> columns{{{"model"},
                                                   {"x"},
                                                   {"y"},
                                                   {"z", false},
                                                   {"heading", false},
                                                   {"pitch", false},
                                                   {"roll", false},
                                                   {"scale", false},
                                                   {"team_color", false},
                                                   {"sway", false},
                                                   {"contact_foam", false}}};

/// All but the id and the model.
Placement readPose(const core::CsvReader& table) {
    const auto within = [&](Column column, double value, double least, double most) {
        if (value >= least && value <= most) return value;
        throw table.error(column, fmt::format("must be from {} to {}, got {}", least, most, value));
    };
    const auto metres = [&](Column column) { return within(column, table.number(column), -maxMetres, maxMetres); };
    const auto degrees = [&](Column column) {
        return static_cast<float>(within(column, table.optionalNumber(column).value_or(0), -1e6, 1e6));
    };
    Placement row{
        .point{metres(X), metres(Y)}, .heading = degrees(Heading), .pitch = degrees(Pitch), .roll = degrees(Roll)};
    if (!table.text(Z).empty()) row.z = static_cast<float>(metres(Z));
    row.scale = static_cast<float>(within(Scale, table.optionalNumber(Scale).value_or(1), minScale, maxScale));
    if (const std::string_view text = table.text(TeamColor); !text.empty()) {
        const std::optional<core::Rgba> color = core::parseColor(text);
        if (!color) throw table.error(TeamColor, "must be a colour such as #c03020, got " + core::inQuotes(text));
        row.teamColor = *color;
    }
    if (const auto sway = table.optionalNumber(Sway)) row.sway = static_cast<float>(within(Sway, *sway, 0, 1));
    return row;
}

std::optional<bool> readFlag(const core::CsvReader& table, Column column) {
    const std::string_view text = table.text(column);
    if (text.empty()) return std::nullopt;
    try {
        return settings::toBool({.value = std::string(text)});
    } catch (const core::InputError&) {
        throw table.error(column, "must be true or false, got " + core::inQuotes(text));
    }
}

/// A model's path starts from the table's folder or, if it is not there, from the world file's.
Resource findModel(const core::CsvReader& table, const Path& tableFolder, const Path& worldFolder) {
    if (table.text(Model).empty()) throw table.error(Model, "is empty; it must name a model");
    const auto from = [&](const Path& folder) {
        return toResource(table.text(Model), folder, procedural::modelNames(), table.place());
    };
    const auto exists = [](const Resource& model) {
        std::error_code unreadable;
        return std::filesystem::exists(model.path, unreadable);
    };
    return from(!exists(from(tableFolder)) && exists(from(worldFolder)) ? worldFolder : tableFolder);
}

std::string readTable(const Resource& table) {
    if (!table.builtin.empty()) return std::string(builtinFile(Path(table.builtin).replace_extension("csv").string()));
    try {
        return core::readFile(table.path, maxTableBytes);
    } catch (const core::InputError& error) {
        throw core::InputError(table.place, error.what());
    }
}

}  // namespace

std::vector<Placement> readPlacements(const Description& world, Models& models, const core::Log& log) {
    std::vector<Placement> rows;
    for (const auto& [file, seed, contactFoam] : world.placements) {
        const std::string bytes = readTable(file);
        const std::string name = file.builtin.empty() ? file.path.string() : "builtin:" + file.builtin;
        // Refused before its rows take any memory.
        if (rows.size() + std::ranges::count(bytes, '\n') > maxPlacements + 1) {
            throw core::InputError({name},
                                   fmt::format("has more lines than the limit of {} placements", maxPlacements));
        }
        core::CsvReader table(bytes, name, columns, log);
        std::map<std::string, world::ModelId, std::less<>> ids;
        core::Random objectIds(seed);
        while (table.next()) {
            auto model = ids.find(table.text(Model));
            if (model == ids.end()) {
                const world::ModelId id = models.add(findModel(table, file.path.parent_path(), world.folder));
                model = ids.emplace(table.text(Model), id).first;
            }
            if (rows.size() == maxPlacements || models.count() > maxModels) {
                throw core::InputError(table.place(), fmt::format("is past the limit of {} placements of {} models",
                                                                  maxPlacements, maxModels));
            }
            rows.push_back(readPose(table));
            rows.back().id = objectIds.bits();
            rows.back().model = model->second;
            rows.back().contactFoam = readFlag(table, ContactFoam).value_or(contactFoam);
        }
        if (ids.empty()) log.warn(name + ": has a header and no rows, so it places nothing");
    }
    return rows;
}

}  // namespace farshore::sources::worldfile
