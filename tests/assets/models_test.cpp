#include <thread>

#include <fmt/core.h>

#include "components/sources/assets/assimpreader.hpp"
#include "tests/assets/fixtures.hpp"

namespace farshore::sources::assets {
namespace {

const std::string quad = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

std::string objUsing(const std::string& material) {
    return fmt::format("mtllib m.mtl\nusemtl {}\n{}", material, quad);
}

/// One upright triangle with texture coordinates and colours, followed by `image`.
struct Gltf {
    std::string material = "{}";
    std::string nodes = R"({"mesh": 0})";
    std::string image = png(red, blue);
    float x = 1;
    std::uint32_t lastIndex = 2;

    [[nodiscard]] std::string buffer() const {
        return bytesOf<float>({0, 0, 0, x, 0, 0, 0, 2, 0, 0, 1, 1, 1, 0, 0, 0.5F, 1, 0, 1, 1, 1, 1, 1, 1}) +
               bytesOf<std::uint32_t>({0, 1, lastIndex}) + image;
    }

    [[nodiscard]] std::string json(const std::string& uri = "") const {
        return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "extensionsUsed": ["KHR_materials_unlit", "KHR_texture_transform", "KHR_lights_punctual"],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 3}]}},
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}, "indices": 3, "material": 0}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 96, "componentType": 5125, "count": 3, "type": "SCALAR"}],
            "textures": [{"source": 0}, {"source": 1}],
            "images": [{"bufferView": 1, "mimeType": "image/png"}, {"uri": "my%20map.png"}],)" +
               fmt::format(R"("materials": [{}], "nodes": [{}], "buffers": [{{{} "byteLength": {}}}], "bufferViews": [
                   {{"buffer": 0, "byteLength": 108}}, {{"buffer": 0, "byteOffset": 108, "byteLength": {}}}]}})",
                           material, nodes, uri, buffer().size(), image.size());
    }

    [[nodiscard]] std::string glb() const {
        const auto chunk = [](const std::string& type, std::string data) {
            data.resize((data.size() + 3) / 4 * 4, ' ');
            return bytesOf({static_cast<std::uint32_t>(data.size())}) + type + data;
        };
        const std::string body = chunk("JSON", json()) + chunk({"BIN\0", 4}, buffer());
        return "glTF" + bytesOf({2U, static_cast<std::uint32_t>(body.size() + 12)}) + body;
    }
};

std::string textured(const std::string& mode) {
    return R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": ")" + mode + "\"}";
}

std::string collada(const std::string& asset, const std::string& nodes) {
    return fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset>{}</asset>
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><blinn>
            <diffuse><color>  1 0 0 1 </color></diffuse></blinn></technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="m" name="Team"><instance_effect url="#e"/></material></library_materials>
        <library_geometries><geometry id="g"><mesh><source id="p">
            <float_array id="a" count="9"> 0 0 0 100 0 0 0 200 0</float_array>
            <technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
            <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
            <vertices id="v"><input semantic="POSITION" source="#p"/></vertices><!-- <node> -->
            <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p> 0 1 2 </p></triangles>
        </mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="all">{}</visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#all"/></scene></COLLADA>)",
                       asset, nodes);
}

const std::string instance = R"(<instance_geometry url="#g"><bind_material><technique_common>
    <instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry>)";
const std::string node = "<node id='n'>" + instance + "</node>";

TEST_F(Models, ObjIsTurnedUprightGivenNormalsAndJoined) {
    const world::Part& part = load("a.OBJ", quad).parts.at(0);
    EXPECT_EQ(part.indices.size(), 6);
    ASSERT_EQ(part.vertices.size(), 4);
    EXPECT_THAT(part.vertices[2].position, IsAt(1, 0, 2));
    EXPECT_THAT(part.vertices[2].normal, IsAt(0, -1, 0));
    EXPECT_EQ(part.vertices[2].uv, osg::Vec2f(1, 1));
}

TEST_F(Models, ObjReadsTheSameAsPeopleSaveIt) {
    folder.write("Textures/Bärk 1.PNG", png(red, blue));
    folder.write("M.MTL", "\xef\xbb\xbfnewmtl wood\r\n\tKd 1 0.5 0 # orange\r\n\tmap_Kd C:\\art\\bärk 1.png\r\n");
    const world::Part& part =
        load("a.obj", "\xef\xbb\xbf" + replaced(objUsing("wood"), "v 1 2 0\n", "  v 1 2 0 # top\r\n\r\n")).parts.at(0);
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_THAT(part.vertices.at(2).position, IsAt(1, 0, 2));
    EXPECT_EQ(part.material->color, (Rgba{255, 128, 0}));
    EXPECT_EQ(part.material->texture->at(0, 0), red);
}

TEST_F(Models, ObjNamesItsFilesAsExportersDo) {
    folder.write("mats/old bark.png", png(red, blue));
    folder.write("first.mtl", "newmtl other\n");
    int number = 0;
    for (const std::string name : {"old bark.png", "\"old bark.png\"", "old bark.png -bm 0.5", "old bark.png #oak",
                                   "-colorspace sRGB old bark.png\t# C:\\art\\"}) {
        const std::string mtl = fmt::format("mats/m {}.mtl", ++number);
        folder.write(mtl, "newmtl wood\nmap_Kd " + name + "\nKd 1 0 0\nd 1\nTr 1\n");
        const std::string text = replaced(objUsing("wood\t# roof"), "m.mtl", "first.mtl " + mtl + "\t# both");
        const world::Material& wood = *load(fmt::format("{}.obj", number), text).parts.at(0).material;
        EXPECT_THAT(warnings.lines, IsEmpty()) << name;
        EXPECT_EQ(wood.color, (Rgba{255, 0, 0})) << name;
        ASSERT_TRUE(wood.texture) << name;
        EXPECT_EQ(wood.texture->at(0, 0), red) << name;
    }
}

TEST_F(Models, ObjVerticesAndFacesComeInEveryForm) {
    const world::Part& part = load("a.obj",
                                   "f 1//1 2//1 \\\n 3//1\nv 0 0 0 1 0 0\nv +2 0 0 2\nv 0 1,500 0\nvn 0 3 -1.#IND\n"
                                   "l 1 2\nf 1 2\nvt 0.25\ng next\nf -1/-1 -2/1 -3/7 # back\n")
                                  .parts.at(0);
    ASSERT_EQ(part.indices.size(), 6);
    const auto corner = [&](int i) { return part.vertices.at(part.indices[i]); };
    EXPECT_EQ(corner(0).color, red);
    EXPECT_THAT(corner(0).normal * std::sqrt(10.0F), IsAt(0, 1, 3));
    EXPECT_THAT(corner(1).position, IsAt(1, 0, 0));
    EXPECT_THAT(corner(3).position, IsAt(0, 0, 1.5));
    EXPECT_EQ(corner(3).uv, osg::Vec2f(0.25, 0));
    EXPECT_THAT(refusal("b.obj", quad + "v 1 two 3"), AllOf(HasSubstr("b.obj:10"), HasSubstr("two")));
}

TEST_F(Models, AConcaveObjFaceCoversJustItsOwnAreaFromAnyCorner) {
    std::vector ring{1, 2, 3, 4, 5, 6, 7, 8};  // A U, 3 by 2, without the 1 by 1 between its arms.
    for (std::size_t turn = 0; turn < ring.size(); ++turn, std::ranges::rotate(ring, ring.begin() + 1)) {
        std::string text = "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf";
        for (const int corner : ring) text += fmt::format(" {}", corner);
        const world::Part& part = load(fmt::format("{}.obj", turn), text).parts.at(0);
        const auto at = [&](std::size_t i) { return part.vertices[part.indices[i]].position; };
        float area = 0;
        for (std::size_t i = 0; i < part.indices.size(); i += 3)
            area += ((at(i + 1) - at(i)) ^ (at(i + 2) - at(i))).length() / 2;
        EXPECT_FLOAT_EQ(area, 5) << turn;
    }
}

TEST_F(Models, AnMtlMayComeLastAndGiveOptionsBeforeATexture) {
    folder.write("2 k.png", png(red, blue));
    folder.write("9 k.png", png(blue, red));
    folder.write("m.mtl", "newmtl a\nKd 0.5\nTr 0.75\nMAP_KD -s 1 1 1 -clamp on 2 k.png\nnorm -bm 2 9 k.png");
    const world::Material& material = *load("a.obj", "usemtl a\n" + quad + "mtllib m.mtl").parts.at(0).material;
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_EQ(material.color, (Rgba{128, 128, 128, 64}));
    EXPECT_EQ(material.texture->at(0, 0), red);
    EXPECT_EQ(material.normalMap->at(0, 0), blue);
}

TEST_F(Models, EqualMaterialsAndTexturesAreSharedAndTheirPartsJoined) {
    folder.write("one.png", png(red, blue));
    folder.write("copy.png", png(red, blue));
    folder.write("m.mtl", "newmtl a\nmap_Kd one.png\nnewmtl b\nmap_Kd copy.png\nnewmtl TeamFlag\nmap_Kd one.png\n");
    const world::Model& both = load("both.obj", objUsing("a") + "usemtl b\nf 3/3 2/2 1/1\n");
    ASSERT_EQ(both.parts.size(), 1);
    EXPECT_EQ(both.parts[0].material->color, Rgba());
    EXPECT_EQ(load("b.obj", objUsing("b")).parts.at(0).material, both.parts[0].material);
    const world::Material& flag = *load("flag.obj", objUsing("TeamFlag")).parts.at(0).material;
    EXPECT_TRUE(flag.team && !both.parts[0].material->team);
    EXPECT_EQ(flag.texture, both.parts[0].material->texture);
}

TEST_F(Models, ObjFoliageIsCutOutAndABlueBumpMapIsANormalMap) {
    folder.write("leaf.png", png(red, clear));
    folder.write("flat.png", png({128, 128, 255}, {128, 128, 255}));
    folder.write("grey.png", png({9, 9, 9}, {}));
    folder.write("m.mtl", "newmtl a\nmap_Kd leaf.png\nmap_Bump flat.png\nnewmtl b\nd 0.5\nmap_Bump grey.png\n");
    const world::Material& leaf = *load("a.obj", objUsing("a")).parts.at(0).material;
    EXPECT_TRUE(leaf.alpha == Alpha::CutOut && leaf.twoSided && leaf.normalMap);
    const world::Material& glass = *load("b.obj", objUsing("b")).parts.at(0).material;
    EXPECT_TRUE(glass.alpha == Alpha::Blend && !glass.normalMap);
}

TEST_F(Models, GltfColoursBecomeSrgb) {
    const Gltf file{.material =
                        R"({"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.2140, 1, 1]}, "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}}})"};
    const world::Part& part = load("a.glb", file.glb()).parts.at(0);
    EXPECT_EQ(part.material->color, (Rgba{188, 127, 255}));
    EXPECT_EQ(part.vertices[0].color, (Rgba{188, 255, 0, 255}));
    EXPECT_TRUE(part.material->unlit && part.material->twoSided);
}

TEST_F(Models, GltfFindsEmbeddedAndOutsideFiles) {
    const Gltf file{
        .material = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "normalTexture": {"index": 1}})"};
    folder.write("my map.png", png(blue, blue));
    folder.write("my data.bin", file.buffer());
    const world::Part& part = load("a.gltf", file.json(R"("uri": "my%20data.bin",)")).parts.at(0);
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_THAT(part.vertices[2].position, IsAt(0, 0, 2));
    EXPECT_EQ(part.vertices[2].uv, osg::Vec2f(0, 1));  // glTF counts from the top.
    EXPECT_EQ(part.material->texture->at(0, 15), blue);
    EXPECT_EQ(part.material->normalMap->at(0, 0), blue);
    EXPECT_FALSE(part.material->unlit);
}

TEST_F(Models, GltfTextureTransformsAreApplied) {
    const Gltf file{.material = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {"offset": [0.25, 0.125], "scale": [0.5, 0.25], "rotation": 1.5707963}}}}})"};
    const osg::Vec2f uv = load("a.glb", file.glb()).parts.at(0).vertices[1].uv;  // (1, 1) in the file.
    EXPECT_NEAR(uv.x(), 0.25 + 0.25, 1e-5);
    EXPECT_NEAR(uv.y(), 1 - (0.125 - 0.5), 1e-5);
}

TEST_F(Models, AlphaFollowsTheFileAndTheTexture) {
    const Rgba half{0, 0, 0, 100};
    const std::tuple<const char*, Rgba, Rgba, Alpha> cases[] = {
        {"OPAQUE", red, clear, Alpha::Opaque}, {"MASK", red, half, Alpha::CutOut},
        {"MASK", red, blue, Alpha::Opaque},    {"BLEND", red, clear, Alpha::CutOut},
        {"BLEND", half, clear, Alpha::Blend},  {"BLEND", red, blue, Alpha::Opaque}};
    int count = 0;
    for (const auto& [mode, bottom, top, expected] : cases) {
        const Gltf file{.material = textured(mode), .image = png(bottom, top)};
        EXPECT_EQ(load(fmt::format("{}.glb", ++count), file.glb()).parts.at(0).material->alpha, expected) << count;
    }
}

TEST_F(Models, AGltfMaterialMayBeTranslucentUnlitAndOfATeam) {
    const Gltf file{.material =
                        R"({"name": "Team banner", "alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}},
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.4]}})"};
    const world::Material& banner = *load("a.glb", file.glb()).parts.at(0).material;
    EXPECT_EQ(banner.color, (Rgba{255, 0, 0, 102}));
    EXPECT_TRUE(banner.alpha == Alpha::Blend && banner.unlit && banner.team);
    EXPECT_FALSE(load("b.glb", Gltf{.material = R"({"name": "steam"})"}.glb()).parts.at(0).material->team);
}

TEST_F(Models, ABlendedMaterialNamedGlowIsAdditiveAndUnlit) {
    const std::tuple<const char*, const char*, Alpha> cases[] = {{"Glow.001", "BLEND", Alpha::Add},
                                                                 {"glow", "OPAQUE", Alpha::Opaque},
                                                                 {"glow", "MASK", Alpha::CutOut},
                                                                 {"afterglow", "BLEND", Alpha::CutOut}};
    for (const auto& [name, mode, expected] : cases) {
        const Gltf file{.material = replaced(textured(mode), "{", fmt::format(R"({{"name": "{}",)", name)),
                        .image = png(red, clear)};
        const world::Material& material = *load(fmt::format("{}{}.glb", name, mode), file.glb()).parts.at(0).material;
        EXPECT_EQ(material.alpha, expected) << name << mode;
        EXPECT_EQ(material.unlit, expected == Alpha::Add);
    }
    folder.write("m.mtl", "newmtl glow\nd 0.5\n");
    EXPECT_EQ(load("a.obj", objUsing("glow")).parts.at(0).material->alpha, Alpha::Add);
}

TEST_F(Models, AGlbNodeMayHoldAMeshAndALight) {
    const Gltf file{
        .nodes = R"({"mesh": 0, "translation": [0, 5, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})"};
    const world::Model& model = load("a.glb", file.glb());
    EXPECT_EQ(model.parts.size(), 1);
    ASSERT_EQ(model.lights.size(), 1);
    EXPECT_THAT(model.lights[0].position, IsAt(0, 0, 5));
    EXPECT_THAT(load("unused.glb", Gltf().glb()).lights, IsEmpty());
}

TEST_F(Models, AMirroredNodeStillFacesOutwards) {
    const Gltf file{.nodes = R"({"translation": [5, 0, 0], "children": [1]}, {"scale": [-2, 1, 1], "mesh": 0})"};
    const world::Part& part = load("a.glb", file.glb()).parts.at(0);
    const auto at = [&](int corner) { return part.vertices[part.indices[corner]].position; };
    EXPECT_THAT(at(2), IsAt(3, 0, 0));
    EXPECT_THAT((at(1) - at(0)) ^ (at(2) - at(0)), IsAt(0, -4, 0));
    EXPECT_THAT(part.vertices[0].normal, IsAt(0, -1, 0));
}

TEST_F(Models, ColladaSaysItsUnitAndItsUpAxis) {
    const world::Part& lying =
        load("z.dae", collada(R"(<unit meter="0.01"/><up_axis>Z_UP</up_axis>)", node)).parts.at(0);
    EXPECT_THAT(lying.vertices[2].position, IsAt(0, 2, 0));
    EXPECT_EQ(lying.material->color, red);
    EXPECT_TRUE(lying.material->team);
    EXPECT_THAT(load("y.dae", collada("", node)).parts.at(0).vertices[2].position, IsAt(0, 0, 200));
}

TEST_F(Models, ColladasUnitMayBeIgnored) {
    const Library unscaled(warnings.log, {.readers = {{".dae", readWithAssimpUnscaled}}});
    const auto model = unscaled.model(folder.write("a.dae", collada(R"(<unit meter="0.5"/>)", node)));
    EXPECT_THAT(model->parts.at(0).vertices[2].position, IsAt(0, 0, 200));
}

TEST_F(Models, ColladaCollisionNodesAreSolidAndUnseen) {
    const std::string zUp = "<up_axis>Z_UP</up_axis>";
    const std::string collision =
        "<node name='Collision'><node><translate>5 5 5</translate>" + instance + "</node></node>";
    const world::Model& both = load("a.dae", collada(zUp, node + collision));
    EXPECT_EQ(both.parts.at(0).indices.size(), 3);
    EXPECT_THAT(both.collision.value(), ElementsAre(IsAt(5, 5, 5), IsAt(105, 5, 5), IsAt(5, 205, 5)));
    EXPECT_THAT(load("b.dae", collada(zUp, collision)).parts, IsEmpty());
    EXPECT_THAT(load("c.dae", collada(zUp, node + "<node name='collision'/>")).collision.value(), IsEmpty());
    EXPECT_FALSE(load("d.dae", collada(zUp, node)).collision);
}

TEST_F(Models, ColladaSaysWhereALightHangs) {
    const std::string hook = "<node name='AttachLight'><translate>1 2 3</translate></node>";
    const auto path = folder.write("a.dae", collada("<up_axis>Z_UP</up_axis>", node + hook));
    EXPECT_THAT(library.read(path.string()).lightPosition, IsAt(1, 2, 3));
}

TEST_F(Models, AMissingFileIsOneWarningAndAStandIn) {
    const auto model = library.model(folder.path() / "gone.glb", "village.csv:3");
    EXPECT_EQ(library.model(folder.path() / "." / "gone.glb"), model);
    EXPECT_NEAR(model->bound.radius(), 1, 1e-5);
    folder.write("m.mtl", "newmtl a\nmap_Kd gone.png\n");
    EXPECT_EQ(load("a.obj", objUsing("a")).parts.at(0).material->texture->pixels, standInImage().pixels);
    load("b.obj", objUsing("a"));
    load("c.obj", "mtllib gone.mtl\n" + quad);
    EXPECT_THAT(warnings.lines,
                ElementsAre(AllOf(HasSubstr("gone.glb"), HasSubstr("No such file"), HasSubstr("village.csv:3")),
                            AllOf(HasSubstr("gone.png"), HasSubstr("a.obj")), HasSubstr("gone.mtl")));
}

TEST_F(Models, AnObjMaterialThatNothingDefinesIsOneWarning) {
    folder.write("m.mtl", "newmtl old wood\nKd 1 0 0\n");
    load("good.obj", objUsing("old wood") + "usemtl (null)\nf 1 2 3\n");
    load("slip.obj", objUsing("old wod") + "usemtl old wod\nf 1 2 3\n");
    load("bare.obj", "usemtl stone\n" + quad);
    EXPECT_THAT(warnings.lines,
                ElementsAre(AllOf(HasSubstr("slip.obj:2"), HasSubstr("old wod"), HasSubstr("mean \"old wood\"")),
                            AllOf(HasSubstr("bare.obj:1"), HasSubstr("stone"))));
}

TEST_F(Models, DamagedFilesAreRefusedWithTheirCause) {
    const std::string glb = Gltf().glb();
    EXPECT_THAT(refusal("a.fbx", "any"), HasSubstr(".gltf"));
    EXPECT_THAT(refusal("empty.obj", ""), HasSubstr("empty"));
    EXPECT_THAT(refusal("prose.obj", "This is not a model at all.\n"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal("index.obj", quad + "f 1 2 9\n"), HasSubstr("out of range"));
    EXPECT_THAT(refusal("short.glb", glb.substr(0, glb.size() - 40)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("short.dae", collada("", node).substr(0, 500)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("index.dae", replaced(collada("", node), "0 1 2", "0 1 7")), HasSubstr("index"));
    EXPECT_THAT(refusal("nan.glb", Gltf{.x = NAN}.glb()), HasSubstr("coordinate"));
    EXPECT_THAT(refusal("index.glb", Gltf{.lastIndex = 3}.glb()), HasSubstr("no faces"));
    EXPECT_THAT(refusal("syntax.gltf", "{\n\"asset\" 1}"), HasSubstr("line 2"));
    EXPECT_THAT(refusal("lost.gltf", Gltf().json(R"("uri": "gone.bin",)")), HasSubstr("gone.bin"));
}

TEST_F(Models, FilesPastTheLimitsAreRefused) {
    EXPECT_THAT(refusal("count.gltf", replaced(Gltf().json(), "\"count\": 3", "\"count\": 2147483648")),
                HasSubstr("limit"));
    EXPECT_THAT(refusal("count.dae", replaced(collada("", node), "\"9\"", "\"2147483648\"")), HasSubstr("limit"));
    EXPECT_THAT(refusal("deep.gltf", std::string(100000, '[')), HasSubstr("nested"));
    EXPECT_THAT(refusal("loop.glb", Gltf{.nodes = R"({"children": [0]})"}.glb()), HasSubstr("holds itself"));
    EXPECT_THAT(refusal("loop.dae", collada("", "<node id='n'><instance_node url='#n'/></node>")), HasSubstr("limit"));
}

TEST_F(Models, ASourceBringsItsOwnFilesAndFormats) {
    struct Archive : FileAccess {
        std::string read(const std::string& name) const override {
            return name == "art/wood" ? png(red, blue) : "wood";
        }
        std::string resolve(const std::string& wanted, const std::string&) const override { return "art/" + wanted; }
    };
    const Reader reader = [](const ModelFile& file) {
        const auto material =
            file.library.share({.texture = file.library.textureOf(file.name, std::string(file.bytes))});
        return Contents{{{material, {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}, {0, 1, 2}}}};
    };
    const Library own(warnings.log, {std::make_shared<Archive>(), {{".own", reader}}});
    const world::Part& part = own.model("a.own")->parts.at(0);
    EXPECT_EQ(part.material->texture, own.texture("art/wood"));
    EXPECT_THAT(part.vertices[0].normal, IsAt(0, 0, 1));
}

TEST_F(Models, WorkersLoadingAtOnceShareOneMaterial) {
    std::vector<std::shared_ptr<const world::Model>> models(6);
    std::vector<std::jthread> workers;
    for (std::size_t i = 0; i < models.size(); ++i) {
        const auto path = folder.write(fmt::format("{}.glb", i), Gltf{.material = textured("OPAQUE")}.glb());
        workers.emplace_back([&, i, path] { models[i] = library.model(path); });
    }
    workers.clear();
    EXPECT_THAT(warnings.lines, IsEmpty());
    for (const auto& model : models) EXPECT_EQ(model->parts.at(0).material, models[0]->parts[0].material);
}

TEST_F(Models, EveryRealModelLoadsWithoutAWarning) {
    SKIP_WITHOUT_REAL_DATA();
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::realData())) {
        const std::string extension = extensionOf(entry.path().string());
        if (extension != ".obj" && extension != ".dae" && !extension.starts_with(".gl")) continue;
        EXPECT_FALSE(library.model(entry.path())->parts.empty()) << entry.path();
        ++count;
    }
    EXPECT_GT(count, 0);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

}  // namespace
}  // namespace farshore::sources::assets
