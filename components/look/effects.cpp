#include "components/look/effects.hpp"

#include "components/look/clusters.hpp"

namespace farshore::look {

Effects::Effects(const settings::Settings& settings)
    : objectShadows(settings.shadows.enableShadows && settings.shadows.objectShadows),
      terrainShadows(settings.shadows.enableShadows && settings.shadows.terrainShadows),
      contactShadows(settings.shadows.enableShadows && settings.shadows.contactShadows),
      occlusion(contactShadows || settings.look.ambientOcclusion > 0),
      finalPass(settings.look.bloom > 0 || settings.look.smoothEdges),
      defines{Clusters::define()} {
    const auto define = [this](const char* name, bool isOn) {
        if (isOn) defines.emplace_back(name);
    };
    const settings::Look& look = settings.look;
    define("MULTISAMPLED", settings.video.antialiasing > 1);
    define("CLAMPED", look.lighting == settings::Lighting::Clamped);
    define("SKY", look.sky);
    define("SKYBOX", !look.skybox.path.empty());
    define("STOCHASTIC", look.stochasticTiling);
    define("CLIFF_EDGES", look.cliffEdges);
    define("OBJECT_SHADOWS", objectShadows);
    define("TERRAIN_SHADOWS", terrainShadows);
    const bool hasClouds = look.sky && look.skybox.path.empty() && look.cloudCover > 0;
    define("CLOUD_SHADOWS", settings.shadows.enableShadows && settings.shadows.cloudShadows && hasClouds);
    define("OCCLUSION", occlusion);
    define("FINAL_PASS", finalPass);
}

}  // namespace farshore::look
