#include <cmath>

#include "apps/farshore/command.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/report.hpp"
#include "components/sources/heightfield.hpp"

namespace farshore::app {
namespace {

void addWaters(Report& report, const world::WorldInfo& info) {
    for (const world::Lake& lake : info.lakes)
        report["lakes"].push_back({{"name", lake.name}, {"level", toThousandths(lake.level)}});
    for (const world::River& river : info.rivers) {
        report["rivers"].push_back({{"name", river.name},
                                    {"width", river.width},
                                    {"speed", river.speed},
                                    {"source", reportOf(river.line.front())},
                                    {"mouth", reportOf(river.line.back())}});
    }
}

Report summaryOf(const sources::OpenedWorld& world) {
    const world::WorldInfo& info = world.source->info();
    const sources::Census census = world.census();
    Report report;
    report["units_per_metre"] = info.unitsPerMetre;
    report["bounds"] = {{"min", reportOf({info.area.min, info.lowest})},
                        {"max", reportOf({info.area.max, info.highest})}};
    report["cell_size"] = info.cellSize;
    if (world.survey) report["sample_spacing"] = toThousandths(world.survey->extent().sampleSpacing);
    report["sea_level"] = info.seaLevel ? Report(*info.seaLevel) : Report();
    report["land_cells"] = census.landCells;
    report["objects"] = census.placedObjects;
    for (const world::GroundLayer& layer : info.layers) report["layers"].push_back(layer.name);
    addWaters(report, info);
    return report;
}

void addHeight(Report& report, const sources::OpenedWorld& world, const osg::Vec2d& point) {
    const float drawn = world.source->heightAt(point);
    const float height = world.survey ? world.survey->surveyedAt(point) : drawn;
    report["height"] = toThousandths(height);
    if (world.survey && std::abs(drawn - world.survey->at(point)) > 0.001F) {
        report["carved_height"] = toThousandths(drawn);
    } else if (std::abs(drawn - height) > 0.001F) {
        report[drawn < world.source->info().seaLevel ? "sea_bed" : "shore_height"] = toThousandths(drawn);
    }
    report["position"] = reportOf({point, height});
}

osg::Vec2d pointAt(double longitude, double latitude, const sources::OpenedWorld& world, const std::string& name) {
    if (const auto point = world.survey ? world.survey->fromLonLat(longitude, latitude) : std::nullopt) return *point;
    throw core::InputError({name}, "has no georeference that covers --at-lonlat; use --at X,Y");
}

Exit run(const Arguments& arguments) {
    const std::vector<double> at = arguments.numbers("at", "X,Y");
    const std::vector<double> lonLat = arguments.numbers("at-lonlat", "LON,LAT");
    if (!at.empty() && !lonLat.empty()) throw UsageError("give --at or --at-lonlat, not both");
    if (!lonLat.empty() && (std::abs(lonLat[0]) > 360 || std::abs(lonLat[1]) > 90)) {
        throw UsageError("--at-lonlat takes a longitude from -360 to 360, then a latitude from -90 to 90");
    }

    const core::Log log;
    const sources::OpenedWorld world = openWorld(arguments, log);
    Report report = summaryOf(world);
    if (!at.empty() || !lonLat.empty()) {
        const osg::Vec2d point =
            at.empty() ? pointAt(lonLat[0], lonLat[1], world, *arguments.operand()) : osg::Vec2d(at[0], at[1]);
        const world::WorldInfo& info = world.source->info();
        if (!info.area.grown(info.cellSize).contains(point)) log.warn("the point lies outside the world's data");
        addHeight(report, world, point);
    }
    print(report, arguments);
    return Exit::Success;
}

}  // namespace

Command infoCommand() {
    return {.name = "info",
            .operand = "WORLD",
            .summary = "Says what a world holds, and the height at a point",
            .options = withSettingsOptions({{"at", "X,Y", "Add the height at this point, in the world's units"},
                                            {"at-lonlat", "LON,LAT", "The same, in WGS 84 degrees"},
                                            jsonOption}),
            .examples =
                "  farshore info ~/.config/openmw/openmw.cfg\n"
                "  farshore info demo --at -250,400\n"
                "  farshore info N43E007.hgt --at-lonlat 7.42,43.75 --json\n",
            .run = run};
}

}  // namespace farshore::app
