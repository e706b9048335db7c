#include <clocale>
#include <locale>

#include <fmt/core.h>

#include "components/settings/waterini.hpp"
#include "tests/inputs/download.hpp"

namespace farshore::sources {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Saved : public Download {
protected:
    /// One world of every kind of text that it can hold, with accents and spaces in its paths.
    Saved() {
        folder.write("Île d'été/Hauteurs n°1.asc",
                     "NCOLS 2\r\nNROWS 2\r\nXLLCORNER 0\r\nYLLCORNER 0\r\nCELLSIZE 50.5\r\n7.5 7.5\r\n7.5 7.5\r\n");
        folder.write("Île d'été/Forêt/pin.obj", "v 0 0 0\r\nv 2.5 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n");
        folder.write("Île d'été/Forêt/mur.osgt",
                     "#Ascii Scene\n#Version 91\n#Generator Test 1\nosg::Geode {\nUniqueID 1\nDrawables 1 {\n"
                     "osg::Geometry {\nUniqueID 2\nPrimitiveSetList 1 {\nDrawArrays GL_TRIANGLES 0 3\n}\n"
                     "VertexData {\nArray TRUE ArrayID 1 Vec3fArray 3 {\n0 0 0\n2.5 0 0\n0 1 0\n}\nIndices FALSE\n"
                     "Binding BIND_PER_VERTEX\nNormalize 0\n}\n}\n}\n}\n");
        folder.write(
            "Île d'été/Forêt/Liste.csv",
            "\xef\xbb\xbfMy village;;\r\nY;MODEL;X\r\n;;\r\n-0,25;pin.obj;1,5\r\n\r\n9;..\\Forêt\\mur.osgt;9\r\n");
        folder.write("Île d'été/Water.ini", "WATERTRANSPARENCY\r\n\tSHADERWATEROPACITY\t0.5 ; half\r\nEND\r\n");
    }

    void expectTheCleanWorld(const std::string& text) const {
        test::Warnings warnings;
        const OpenedWorld world = openWorld(folder.write("Île d'été/w.FARSHORE", text), {}, warnings.log);
        EXPECT_EQ(world.source->info().area.size().x(), 101);
        EXPECT_EQ(world.source->info().seaLevel, -1.5);
        EXPECT_EQ(world.source->heightAt({}), 7.5);
        EXPECT_EQ(world.settings.settings.terrain.lodFactor, 0.5);
        EXPECT_EQ(world.settings.settings.water.opacity, 0.5);
        const std::vector<world::Object> objects = world.source->readObjects({world.source->info().area}).value();
        ASSERT_EQ(objects.size(), 2U);
        EXPECT_TRUE(std::ranges::contains(objects, osg::Vec3d(1.5, -0.25, 7.5), &world::Object::position));
        for (const world::Object& object : objects) {
            const std::vector<world::Vertex>& corners = world.source->readModel(object.model)->parts.at(0).vertices;
            EXPECT_TRUE(std::ranges::contains(corners, osg::Vec3f(2.5, 0, 0), &world::Vertex::position));
        }
        EXPECT_THAT(warnings.lines, testing::IsEmpty());
    }

    const std::string clean =
        "[World]\nheights = Hauteurs n°1.asc\nsea level = -1.5\nwater ini = Water.ini\n[Ground g]\ncolor = #808080\n"
        "[Objects o]\nplacements = Forêt/Liste.csv\n[Terrain]\nlod factor = 0.5\n";
};

TEST_F(Saved, OnWindowsAWorldIsTheSame) {
    expectTheCleanWorld(clean);
    expectTheCleanWorld(
        "\xef\xbb\xbf[WORLD] # mine\r\n\r\nHeights\t=\t\".\\Hauteurs n°1.asc\"\r\nSEA LEVEL=-1,5 # low\r\n"
        "Water_Ini = Water.ini\r\n[ground G]\r\n\tColour = #808080 # grey\r\n[objects O]\r\n"
        "placements = Forêt\\Liste.csv\r\n[terrain]\r\nLOD\tFactor = 0,5");
}

/// Turkish has decimal commas, points between thousands, and an I that is not the capital of i.
TEST_F(Saved, InAHostWithATurkishLocaleAWorldIsTheSame) {
    const std::string compile = fmt::format("localedef -i tr_TR -f ISO-8859-9 '{}/tr_ours'", folder.path().string());
    ASSERT_EQ(std::system(compile.c_str()), 0);
    setenv("LOCPATH", folder.path().c_str(), 1);
    const std::locale before = std::locale::global(std::locale("tr_ours"));
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    expectTheCleanWorld(clean);
    std::locale::global(before);
    unsetenv("LOCPATH");
}

TEST_F(Saved, ADecimalCommaAmongPointsIsNamed) {
    for (const std::string points : {"-1,5 0, 9 0, 9 9", "0 0; 9 -1,5; 9 9", "0 0,9 0,9 9,0 9, -1,5 3"}) {
        EXPECT_THAT(saidOfWorld("[Lake a]\noutline = " + points), HasSubstr("seems to have a decimal comma")) << points;
    }
    EXPECT_THAT(saidOfWorld("[River a]\nline = 0 -1,5 9, 20 0,5 8"),
                HasSubstr(":4: [River a] line: \"-1,5\" seems to have a decimal comma"));
    EXPECT_EQ(saidOfWorld("[Ground g]\ncolor = #808080\n[River a]\nline = 40 5,20 0,0 0"), "");
}

TEST_F(Saved, WhatIsEmptyIsNamed) {
    EXPECT_THAT(saidOf(""), HasSubstr("the world's path: is empty; name a .farshore file"));
    folder.write("t.csv", "model,x,y\r\n");
    EXPECT_THAT(saidOfWorld("[Objects o]\nplacements = t.csv"), HasSubstr("t.csv: has a header and no rows"));
    const auto warningsOf = [](const char* text) {
        return settings::resolve({.user = {settings::parseWaterIni(text, "map.ini")}}).warnings;
    };
    EXPECT_THAT(warningsOf("Object Tank\nEnd"), ElementsAre(HasSubstr("map.ini: has no WaterTransparency")));
    EXPECT_THAT(warningsOf("WaterSet NIGHT\nEnd"), testing::IsEmpty());
}

}  // namespace
}  // namespace farshore::sources
