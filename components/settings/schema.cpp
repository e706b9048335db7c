#include "components/settings/schema.hpp"

#include <algorithm>
#include <vector>

#include "components/settings/waterschema.hpp"

namespace farshore::settings {
namespace {

template <auto Section, auto Field>
Member member(Settings& settings) {
    return &(settings.*Section.*Field);
}

// clang-format off
template <auto Field> constexpr auto terrain = member<&Settings::terrain, Field>;
template <auto Field> constexpr auto camera = member<&Settings::camera, Field>;
template <auto Field> constexpr auto cells = member<&Settings::cells, Field>;
template <auto Field> constexpr auto groundcover = member<&Settings::groundcover, Field>;
template <auto Field> constexpr auto general = member<&Settings::general, Field>;
template <auto Field> constexpr auto video = member<&Settings::video, Field>;
template <auto Field> constexpr auto fog = member<&Settings::fog, Field>;
template <auto Field> constexpr auto shaders = member<&Settings::shaders, Field>;
template <auto Field> constexpr auto shadows = member<&Settings::shadows, Field>;
template <auto Field> constexpr auto look = member<&Settings::look, Field>;
template <auto Field> constexpr auto paging = member<&Settings::paging, Field>;

constexpr Rebuilds pages = Rebuilds::Pages;
constexpr Rebuilds source = Rebuilds::Source;
constexpr Range any;
constexpr Range positive(double max) { return {0, max, true}; }

constexpr Setting rows[] = {
    {"Terrain", "distant terrain", terrain<&Terrain::distantTerrain>, any, "",
     "Draws the whole world, in chunks that grow coarser with distance. When off, only the cells round the player "
     "show. Every world turns it on in its own layer.", pages},
    {"Terrain", "vertex lod mod", terrain<&Terrain::vertexLodMod>, any, "",
     "Each step doubles or halves the vertices along a chunk's edge, up to 512 intervals. Chunks under one cell wide, "
     "the choice of chunks and the composite maps stay as they are.", pages},
    {"Terrain", "lod factor", terrain<&Terrain::lodFactor>, positive(32), "",
     "A chunk is fine enough from this many of its own widths away. Higher gives more chunks and more detail.", pages},
    {"Terrain", "composite map level", terrain<&Terrain::compositeMapLevel>, {.min = -3}, "",
     "Chunks at least 2^level cells wide use one baked map in place of the ground layers. At -3 all do.", pages},
    {"Terrain", "composite map resolution", terrain<&Terrain::compositeMapResolution>, {1, 8192}, "texels",
     "The width of each composite map.", pages},
    {"Terrain", "max composite geometry size", terrain<&Terrain::maxCompositeGeometrySize>, {.min = 1}, "cells",
     "The widest piece of a composite map that is baked in one go, with only the layers it uses. It changes the cost "
     "and never the picture.", pages},
    {"Terrain", "debug chunks", terrain<&Terrain::debugChunks>, any, "",
     "Outlines each chunk, and gives each batch of objects a colour of its own."},
    {"Terrain", "object paging", terrain<&Terrain::objectPaging>, any, "",
     "Shows objects beyond the active grid, the 3 x 3 cells round the player, in batches. Needs `distant terrain`.",
     pages},
    {"Terrain", "object paging active grid", terrain<&Terrain::objectPagingActiveGrid>, any, "",
     "Batches the objects inside the active grid too.", pages},
    {"Terrain", "object paging merge factor", terrain<&Terrain::objectPagingMergeFactor>, positive(1e12), "",
     "What a saved draw call is worth, in vertices x cells. A model is batched where that benefit is above its cost.",
     pages},
    {"Terrain", "object paging min size", terrain<&Terrain::objectPagingMinSize>, positive(1e12), "",
     "An object shows while its radius over its distance is at least this. Lower shows more.", pages},
    {"Terrain", "object paging min size merge factor", terrain<&Terrain::objectPagingMinSizeMergeFactor>,
     positive(1e12), "",
     "Scales the min size of the models that are cheapest to batch. Lower keeps them in sight from further away.",
     pages},
    {"Terrain", "object paging min size cost multiplier", terrain<&Terrain::objectPagingMinSizeCostMultiplier>,
     positive(1e12), "",
     "How many times its cost a model's benefit must be before its min size starts to shrink.", pages},

    {"Camera", "viewing distance", camera<&Camera::viewingDistance>, positive(1e9), "world units",
     "How far the world is drawn. Every world sets one that suits its size in its own layer."},
    {"Camera", "field of view", camera<&Camera::fieldOfView>, {1, 179}, "degrees",
     "The angle from the bottom of the picture to its top."},
    {"Camera", "near clip", camera<&Camera::nearClip>, {0.001, 1e6}, "world units",
     "Nothing nearer than this is drawn. It must be below the viewing distance."},

    {"Cells", "preload enabled", cells<&Cells::preloadEnabled>, any, "",
     "Builds ahead of the eye, and the views from behind doors and from travel destinations. When off, only what is "
     "within a step of showing is built early, and what a game is certain of."},
    {"Cells", "preload num threads", cells<&Cells::preloadNumThreads>, {1, 256}, "threads",
     "How many of the workers may build for destinations at one time.", pages},
    {"Cells", "preload exterior grid", cells<&Cells::preloadExteriorGrid>, any, "",
     "Builds for where the eye will be after the prediction time."},
    {"Cells", "preload fast travel", cells<&Cells::preloadFastTravel>, any, "",
     "Prepares the destinations of travel services that the player is near."},
    {"Cells", "preload doors", cells<&Cells::preloadDoors>, any, "",
     "Prepares the views from behind doors that the player is near."},
    {"Cells", "preload distance", cells<&Cells::preloadDistance>, {0, 1e9}, "world units",
     "How near the player must be to a door or a travel service."},
    {"Cells", "preload instances", cells<&Cells::preloadInstances>, any, "",
     "Prepares a destination's objects as well as its ground."},
    {"Cells", "preload cell cache min", cells<&Cells::preloadCellCacheMin>, {.min = 0}, "cells",
     "Destinations expire only while more than this is held. Each counts as nine cells."},
    {"Cells", "preload cell cache max", cells<&Cells::preloadCellCacheMax>, {.min = 0}, "cells",
     "The most that destinations may hold, at nine cells each. It allows at least one destination and at most 16."},
    {"Cells", "preload cell expiry delay", cells<&Cells::preloadCellExpiryDelay>, {0, 1e9}, "seconds",
     "How long a destination stays ready once it is no longer wanted."},
    {"Cells", "prediction time", cells<&Cells::predictionTime>, {0, 1e6}, "seconds",
     "How far ahead the eye's movement is followed."},

    {"Groundcover", "enabled", groundcover<&Groundcover::enabled>, any, "",
     "Draws grass and the like near the eye. Every world turns it on in its own layer.", pages},
    {"Groundcover", "density", groundcover<&Groundcover::density>, {0, 1}, "",
     "The share of the plants that is drawn.", pages},
    {"Groundcover", "rendering distance", groundcover<&Groundcover::renderingDistance>, {0, 1e9}, "world units",
     "How far plants show, up to 16 cells. A world file sets 90 m in its own layer.", pages},
    {"Groundcover", "stomp mode", groundcover<&Groundcover::stompMode>, {0, 2}, "",
     "Plants bend away from the player: 0 never, 1 however high the player is, 2 only within 2.5 m of them."},
    {"Groundcover", "stomp intensity", groundcover<&Groundcover::stompIntensity>, {0, 2}, "",
     "How far round the player they bend: 0 is 0.6 m, 1 is 1.1 m and 2 is 2.1 m."},

    {"General", "anisotropy", general<&General::anisotropy>, {0, 16}, "samples",
     "Keeps textures sharp at grazing angles. 0 and 1 turn it off.", pages},

    {"Video", "overlay scale", video<&Video::overlayScale>, {.min = 0.5, .max = 4, .orZero = true}, "",
     "The size of the text and the panels of `farshore view`. 0 follows the display's pixel density."},
    {"Video", "resolution x", video<&Video::resolutionX>, {1, 16384}, "pixels",
     "The width of the window of `farshore view`, and of pictures with no `--size`."},
    {"Video", "resolution y", video<&Video::resolutionY>, {1, 16384}, "pixels",
     "The height of the window of `farshore view`, and of pictures with no `--size`."},
    {"Video", "fullscreen", video<&Video::fullscreen>, any, "",
     "Makes the window of `farshore view` fill the display, at the display's own resolution. `--size` opens a plain "
     "window."},
    {"Video", "vsync", video<&Video::vsync>, any, "",
     "Makes the window of `farshore view` wait for the display between frames."},
    {"Video", "framerate limit", video<&Video::framerateLimit>, {.min = 1, .orZero = true}, "frames a second",
     "The most frames that `farshore view` draws. 0 is no limit."},
    {"Video", "antialiasing", video<&Video::antialiasing>, {0, 16}, "samples",
     "Multisampling, capped at what the GPU offers. 0 and 1 turn it off."},

    {"Fog", "use distant fog", fog<&Fog::useDistantFog>, any, "",
     "Takes the fog's distances from the next two keys. When off, linear fog runs from half the viewing distance to "
     "all of it."},
    {"Fog", "distant land fog start", fog<&Fog::distantLandFogStart>, {-1e9, 1e9}, "world units",
     "Where distant fog begins. It must be below the end."},
    {"Fog", "distant land fog end", fog<&Fog::distantLandFogEnd>, positive(1e9), "world units",
     "Where distant fog hides everything."},

    {"Shaders", "auto use object normal maps", shaders<&Shaders::autoUseObjectNormalMaps>, any, "",
     "In an `openmw.cfg` world, gives a model's texture the normal map that is named after it by one of the patterns.",
     source},
    {"Shaders", "auto use terrain normal maps", shaders<&Shaders::autoUseTerrainNormalMaps>, any, "",
     "The same for the ground's textures.", source},
    {"Shaders", "normal map pattern", shaders<&Shaders::normalMapPattern>, any, "",
     "What a normal map's name adds to its texture's: `rock_n.dds` goes with `rock.dds`.", source},
    {"Shaders", "normal height map pattern", shaders<&Shaders::normalHeightMapPattern>, any, "",
     "The same for a normal map with heights in its alpha, which is looked for first. The heights are not used.",
     source},
    {"Shaders", "max lights", shaders<&Shaders::maxLights>, {0, 256}, "lights",
     "The most local lights in one cluster of the view; those that are nearest to it are kept. 0 turns them off."},

    {"Shadows", "enable shadows", shadows<&Shadows::enableShadows>, any, "",
     "When off, nothing casts a shadow, whatever the other keys say."},
    {"Shadows", "object shadows", shadows<&Shadows::objectShadows>, any, "",
     "Objects near the eye cast shadows, by way of shadow maps."},
    {"Shadows", "terrain shadows", shadows<&Shadows::terrainShadows>, any, "",
     "Hills and mountains cast shadows, out to the viewing distance."},
    {"Shadows", "cloud shadows", shadows<&Shadows::cloudShadows>, any, "",
     "Clouds shade what is under them."},
    {"Shadows", "contact shadows", shadows<&Shadows::contactShadows>, any, "",
     "Objects in the picture cast short, soft shadows: grass, and trees beyond the shadow maps."},
    {"Shadows", "number of shadow maps", shadows<&Shadows::numberOfShadowMaps>, {1, 8}, "",
     "Each covers less than the next, and is sharper. Objects are drawn once more for each."},
    {"Shadows", "shadow map resolution", shadows<&Shadows::shadowMapResolution>, {64, 8192}, "texels",
     "The width of each shadow map."},
    {"Shadows", "maximum shadow map distance", shadows<&Shadows::maximumShadowMapDistance>, {-1e9, 1e9}, "world units",
     "How far the shadow maps reach, up to 8 cells, which is also what 0 or less means. A world file sets 400 m in "
     "its own layer."},
    {"Shadows", "shadow fade start", shadows<&Shadows::shadowFadeStart>, {0, 1}, "",
     "The share of that distance at which objects' shadows begin to fade."},
    {"Shadows", "terrain shadow resolution", shadows<&Shadows::terrainShadowResolution>, {64, 2048}, "texels",
     "The width of each of the nested maps that hold the ground's shadows."},

    {"Look", "look", look<&Look::look>, any, "",
     "A file of values for `[Look]`, `[Shadows]`, `[Fog]` and `[Water]`. It lies over the quality tier, and under the "
     "world's and the player's values."},
    {"Look", "quality", look<&Look::quality>, any, "",
     "A tier of values for the other keys. It lies over the defaults."},
    {"Look", "lighting", look<&Look::lighting>, any, "",
     "`linear` adds light up in linear space and tone maps it. `clamped` adds it up, clamps it to 1 and multiplies "
     "colours as they are on screen; its fog goes by view depth."},
    {"Look", "sun azimuth", look<&Look::sunAzimuth>, {-360, 360}, "degrees",
     "Where the sun stands at noon, from north towards east."},
    {"Look", "sun elevation", look<&Look::sunElevation>, positive(90), "degrees",
     "How high it stands at noon."},
    {"Look", "moving sun", look<&Look::movingSun>, any, "",
     "The sun rises at 5:30 and sets at 18:30, and the moon takes its place. When off, only colours follow the hour."},
    {"Look", "sun color", look<&Look::sunColor>, any, "", "Sunlight at noon."},
    {"Look", "sun intensity", look<&Look::sunIntensity>, {0, 100}, "", "Multiplies it."},
    {"Look", "ambient color", look<&Look::ambientColor>, any, "", "The ambient light on what faces up."},
    {"Look", "bounce color", look<&Look::bounceColor>, any, "", "The ambient light on what faces down."},
    {"Look", "ground ambient", look<&Look::groundAmbient>, {0, 100}, "", "Multiplies both, on ground and water."},
    {"Look", "model ambient", look<&Look::modelAmbient>, {0, 100}, "", "Multiplies both, on objects."},
    {"Look", "fill light", look<&Look::fillLight>, {0, 1}, "",
     "A light opposite the sun that gives shape to the shaded side, as a share of the sun's intensity."},
    {"Look", "saturation", look<&Look::saturation>, {0, 4}, "", "0 is grey, and 1 leaves colours as they are."},
    {"Look", "midnight color", look<&Look::midnightColor>, any, "",
     "Light at 0:00. All light is multiplied by the hour's colour over `day color`."},
    {"Look", "predawn color", look<&Look::predawnColor>, any, "", "Light at 3:00."},
    {"Look", "day color", look<&Look::dayColor>, any, "", "Light from 6:00 to 17:00."},
    {"Look", "dusk color", look<&Look::duskColor>, any, "", "Light at 18:00."},
    {"Look", "evening color", look<&Look::eveningColor>, any, "", "Light at 21:00."},
    {"Look", "ground variation", look<&Look::groundVariation>, {0, 1}, "",
     "Mottles the ground's colour, in patches from a few metres to a few hundred across."},
    {"Look", "stochastic tiling", look<&Look::stochasticTiling>, any, "",
     "Shifts the ground's textures from patch to patch near the eye, so that they form no grid."},
    {"Look", "cliff edges", look<&Look::cliffEdges>, any, "",
     "Keeps the lip and the foot of a near cliff crisp, where smooth normals would round them."},
    {"Look", "sky", look<&Look::sky>, any, "",
     "Draws the sky. When off, the host's background shows."},
    {"Look", "skybox", look<&Look::skybox>, any, "",
     "An image in place of the sky: a 2:1 panorama, or a 4:3 cross of six faces. North is in the panorama's middle, "
     "and at the cross's centre."},
    {"Look", "zenith color", look<&Look::zenithColor>, any, "", "The sky overhead at noon."},
    {"Look", "horizon color", look<&Look::horizonColor>, any, "", "The sky at the horizon at noon, and so the fog."},
    {"Look", "cloud cover", look<&Look::cloudCover>, {0, 1}, "", "0 is a clear sky, and 1 is overcast."},
    {"Look", "haze distance", look<&Look::hazeDistance>, {0, 1e9}, "metres",
     "Air at sea level hides about 63% of what lies this far away. 0 is no haze."},
    {"Look", "mist distance", look<&Look::mistDistance>, {0, 1e9}, "metres",
     "The same for mist, which lies low and hides all colours alike. 0 is no mist."},
    {"Look", "mist height", look<&Look::mistHeight>, {1, 1e5}, "metres",
     "Mist thins to 37% at this height above the sea, or with no sea above the lowest ground."},
    {"Look", "wind speed", look<&Look::windSpeed>, {0, 60}, "metres a second",
     "Bends grass and trees, and drives the clouds. 0 is a dead calm."},
    {"Look", "wind direction", look<&Look::windDirection>, {-360, 360}, "degrees",
     "Where the wind blows to, from north towards east."},
    {"Look", "ambient occlusion", look<&Look::ambientOcclusion>, {0, 4}, "",
     "How much darker it is in corners, and under objects and trees. 0 turns it off."},
    {"Look", "exposure", look<&Look::exposure>, positive(100), "",
     "Multiplies all light before the tone curve."},
    {"Look", "bloom", look<&Look::bloom>, {0, 1}, "",
     "The share of bright light that spreads into a glow. 0 turns it off."},
    {"Look", "smooth edges", look<&Look::smoothEdges>, any, "",
     "Blends along the edges in the finished picture, those of leaves too. It costs far less than multisampling."},
    {"Look", "ground error", look<&Look::groundError>, {0, 64}, "pixels",
     "How far simplified ground may stray from the full mesh. 0 turns simplification off."},
    {"Look", "object error", look<&Look::objectError>, {0, 64}, "pixels",
     "How far a simplified model may stray from the whole one. 0 turns simplification off."},
    {"Look", "terrain shader", look<&Look::terrainShader>, any, "",
     "GLSL that colours the ground. `farshore shader terrain` writes one to start from."},
    {"Look", "object shader", look<&Look::objectShader>, any, "", "The same for objects."},
    {"Look", "water shader", look<&Look::waterShader>, any, "", "The same for water."},

    {"Paging", "memory budget", paging<&Paging::memoryBudget>, {16, 1 << 20}, "MiB",
     "What chunks may take, on the CPU and the GPU together.", pages},
    {"Paging", "upload budget", paging<&Paging::uploadBudget>, positive(4096), "MiB a frame",
     "What may be sent to the GPU in one frame. Higher brings detail sooner, and risks a hitch."},
    {"Paging", "max texture size", paging<&Paging::maxTextureSize>, {16, 16384}, "pixels",
     "A model's texture is halved until no side is longer. Twice this takes four times the memory.", source},
    {"Paging", "workers", paging<&Paging::workers>, {0, 256}, "threads",
     "The threads that build chunks. 0 is one fewer than the cores, and at least 1.", pages},
    {"Paging", "occlusion culling", paging<&Paging::occlusionCulling>, any, "",
     "Skips ground and objects that are behind hills. It changes the cost and never the picture."},
    {"Paging", "disk cache size", paging<&Paging::diskCacheSize>, {0, 1 << 20}, "MiB",
     "The most that simplified models and impostors may take in `$XDG_CACHE_HOME/farshore`. 0 turns the cache off.",
     pages},
};
// clang-format on

}  // namespace

std::span<const Setting> schema() {
    static const std::vector<Setting> all = [] {
        std::vector<Setting> joined(std::from_range, rows);
        joined.insert_range(std::ranges::find(joined, "Paging", &Setting::section), waterSchema());
        return joined;
    }();
    return all;
}

std::span<const std::string_view> choices(Quality) {
    static constexpr std::string_view names[] = {"low", "medium", "high", "ultra"};
    return names;
}

std::span<const std::string_view> choices(Lighting) {
    static constexpr std::string_view names[] = {"linear", "clamped"};
    return names;
}

std::span<const std::string_view> choices(WaterStyle) {
    static constexpr std::string_view names[] = {"realistic", "stylised"};
    return names;
}

}  // namespace farshore::settings
