#pragma once

#include <string>

#include "components/core/image.hpp"
#include "components/settings/water.hpp"

namespace farshore::settings {

// Every setting's type and default. schema.cpp gives each its name, range, unit and help.

/// "exact", "modern", or a file's path.
struct LookName : File {};

struct Terrain {
    bool distantTerrain = false;
    int vertexLodMod = 0;
    double lodFactor = 1;
    int compositeMapLevel = 0;
    int compositeMapResolution = 512;
    double maxCompositeGeometrySize = 4;
    bool debugChunks = false;
    bool objectPaging = true;
    bool objectPagingActiveGrid = true;
    double objectPagingMergeFactor = 250;
    double objectPagingMinSize = 0.01;
    double objectPagingMinSizeMergeFactor = 0.3;
    double objectPagingMinSizeCostMultiplier = 25;
};

struct Camera {
    double viewingDistance = 7168;
    double fieldOfView = 60;
    double nearClip = 1;
};

struct Cells {
    bool preloadEnabled = true;
    int preloadNumThreads = 1;
    bool preloadExteriorGrid = true;
    bool preloadFastTravel = false;
    bool preloadDoors = true;
    double preloadDistance = 1000;
    bool preloadInstances = true;
    int preloadCellCacheMin = 12;
    int preloadCellCacheMax = 20;
    double preloadCellExpiryDelay = 5;
    double predictionTime = 1;
};

struct Groundcover {
    bool enabled = false;
    double density = 1;
    double renderingDistance = 6144;
    int stompMode = 2;
    int stompIntensity = 1;
};

struct General {
    int anisotropy = 4;
};

struct Video {
    int resolutionX = 1280;
    int resolutionY = 720;
    bool fullscreen = false;
    bool vsync = true;
    double framerateLimit = 0;
    int antialiasing = 0;
    double overlayScale = 0;
};

struct Fog {
    bool useDistantFog = false;
    double distantLandFogStart = 16384;
    double distantLandFogEnd = 40960;
};

struct Shaders {
    bool autoUseObjectNormalMaps = false;
    bool autoUseTerrainNormalMaps = false;
    std::string normalMapPattern = "_n";
    std::string normalHeightMapPattern = "_nh";
    int maxLights = 32;
};

struct Shadows {
    bool enableShadows = true;
    bool objectShadows = true;
    bool terrainShadows = true;
    bool cloudShadows = true;
    bool contactShadows = true;
    int numberOfShadowMaps = 3;
    int shadowMapResolution = 1536;
    double maximumShadowMapDistance = 8192;
    double shadowFadeStart = 0.8;
    int terrainShadowResolution = 512;
};

enum class Quality { Low, Medium, High, Ultra };
enum class Lighting { Linear, Clamped };

/// The defaults are the modern look at high quality.
struct Look {
    LookName look{"modern"};
    Quality quality = Quality::High;

    Lighting lighting = Lighting::Linear;
    double sunAzimuth = 239;
    double sunElevation = 38;
    bool movingSun = true;
    core::Rgba sunColor{255, 244, 222};
    double sunIntensity = 1.7;
    core::Rgba ambientColor{191, 217, 255};
    core::Rgba bounceColor{143, 143, 128};
    double groundAmbient = 0.52;
    double modelAmbient = 0.58;
    double fillLight = 0.05;
    double saturation = 1.05;
    core::Rgba midnightColor{79, 135, 203};
    core::Rgba predawnColor{119, 160, 231};
    core::Rgba dayColor{253, 246, 246};
    core::Rgba duskColor{235, 230, 249};
    core::Rgba eveningColor{125, 176, 234};

    double groundVariation = 0.5;
    bool stochasticTiling = true;
    bool cliffEdges = true;

    bool sky = true;
    File skybox;
    core::Rgba zenithColor{82, 133, 206};
    core::Rgba horizonColor{197, 216, 237};
    double cloudCover = 0.4;
    double hazeDistance = 60000;
    double mistDistance = 0;
    double mistHeight = 40;
    double windSpeed = 4;
    double windDirection = 60;

    double ambientOcclusion = 1;
    double exposure = 1;
    double bloom = 0.06;
    bool smoothEdges = true;
    double groundError = 1;
    double objectError = 1;

    File terrainShader;
    File objectShader;
    File waterShader;
};

struct Paging {
    int memoryBudget = 1024;
    double uploadBudget = 4;
    int maxTextureSize = 1024;
    int workers = 0;
    bool occlusionCulling = true;
    int diskCacheSize = 512;
};

struct Settings {
    Terrain terrain;
    Camera camera;
    Cells cells;
    Groundcover groundcover;
    General general;
    Video video;
    Fog fog;
    Shaders shaders;
    Shadows shadows;
    Look look;
    Water water;
    Paging paging;
};

}  // namespace farshore::settings
