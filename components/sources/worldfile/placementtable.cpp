#include "components/sources/worldfile/placementtable.hpp"

#include <array>
#include <cmath>
#include <unordered_map>

#include <fmt/core.h>

#include "components/core/color.hpp"
#include "components/core/csv.hpp"
#include "components/core/files.hpp"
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

double within(const core::CsvReader& table, Column column, double value, double least, double most) {
    if (value >= least && value <= most) return value;
    throw table.error(column, fmt::format("must be from {} to {}, got {}", least, most, value));
}

double readMetres(const core::CsvReader& table, Column column) {
    return within(table, column, table.number(column), -maxMetres, maxMetres);
}

float readDegrees(const core::CsvReader& table, Column column) {
    if (table.text(column).empty()) return 0;
    return static_cast<float>(within(table, column, table.number(column), -1e6, 1e6));
}

Placement readPose(const core::CsvReader& table) {
    return {{readMetres(table, X), readMetres(table, Y)},
            readDegrees(table, Heading),
            static_cast<float>(within(table, Scale, table.optionalNumber(Scale).value_or(1), minScale, maxScale))};
}

PlacementDetails readDetails(const core::CsvReader& table) {
    PlacementDetails row{.pitch = readDegrees(table, Pitch), .roll = readDegrees(table, Roll)};
    if (!table.text(Z).empty()) row.z = static_cast<float>(readMetres(table, Z));
    if (const std::string_view text = table.text(TeamColor); !text.empty()) {
        const std::optional<core::Rgba> color = core::parseColor(text);
        if (!color) throw table.error(TeamColor, "must be a colour such as #c03020, got " + core::inQuotes(text));
        row.teamColor = *color;
    }
    if (const auto sway = table.optionalNumber(Sway)) row.sway = static_cast<float>(within(table, Sway, *sway, 0, 1));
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

/// A model that a table names, and the groups of its rows so far.
struct Named {
    struct Group {
        int scaleClass;
        bool contactFoam;
        std::size_t index;
    };

    world::ModelId model;
    std::vector<Group> groups;

    /// Adds one to `tables` if need be.
    PlacementTables::Group& groupFor(float scale, const PlacementKind& kind, PlacementTables& tables) {
        const int scaleClass = std::ilogb(scale * scale);
        for (const Group& group : groups) {
            if (group.scaleClass == scaleClass && group.contactFoam == kind.contactFoam)
                return tables.groups[group.index];
        }
        groups.push_back({scaleClass, kind.contactFoam, tables.groups.size()});
        return tables.groups.emplace_back(kind);
    }
};

struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
};

}  // namespace

PlacementTables readPlacements(const Description& world, Models& models, const core::Log& log) {
    PlacementTables tables;
    for (const auto& [file, seed, contactFoam] : world.placements) {
        const std::string bytes = readTable(file);
        const std::string name = file.builtin.empty() ? file.path.string() : "builtin:" + file.builtin;
        // Refused before its rows take any memory.
        if (tables.count + std::ranges::count(bytes, '\n') > maxPlacements + 1) {
            throw core::InputError({name},
                                   fmt::format("has more lines than the limit of {} placements", maxPlacements));
        }
        core::CsvReader table(bytes, name, columns, log);
        std::unordered_map<std::string, Named, TextHash, std::equal_to<>> byName;
        for (std::uint32_t number = 0; table.next(); ++number) {
            auto named = byName.find(table.text(Model));
            if (named == byName.end()) {
                const world::ModelId id = models.add(findModel(table, file.path.parent_path(), world.folder));
                named = byName.emplace(table.text(Model), Named{id}).first;
            }
            if (++tables.count > maxPlacements || models.count() > maxModels) {
                throw core::InputError(table.place(), fmt::format("is past the limit of {} placements of {} models",
                                                                  maxPlacements, maxModels));
            }
            Placement row = readPose(table);
            row.number = number;
            if (const auto details = readDetails(table); details != tables.details.back())
                tables.details.push_back(details);
            row.details = static_cast<std::uint32_t>(tables.details.size() - 1);
            const PlacementKind kind{named->second.model, readFlag(table, ContactFoam).value_or(contactFoam), seed};
            named->second.groupFor(row.scale, kind, tables).rows.push_back(row);
        }
        if (byName.empty()) log.warn(name + ": has a header and no rows, so it places nothing");
    }
    return tables;
}

}  // namespace farshore::sources::worldfile
