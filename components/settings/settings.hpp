#pragma once

#include <string>

namespace farshore::settings {

// Every setting's type and default. schema.cpp gives each its name, range, unit and help.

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
    bool vsync = true;
    int antialiasing = 0;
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
};

enum class Quality { Low };

struct Look {
    Quality quality = Quality::Low;
    bool sky = true;
    double hazeDistance = 60000;
    double groundError = 0.5;
    double objectError = 0.5;
    double windSpeed = 4;
    double windDirection = 60;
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
    Look look;
    Paging paging;
};

}  // namespace farshore::settings
