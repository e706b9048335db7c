#pragma once

#include <string>
#include <vector>

#include "components/settings/settings.hpp"

namespace farshore::look {

/// Which passes the settings ask for.
struct Effects {
    explicit Effects(const settings::Settings& settings);

    bool objectShadows;
    bool terrainShadows;
    bool contactShadows;
    bool occlusion;  ///< The search of the picture, for ambient occlusion or contact shadows.
    bool finalPass;  ///< Without it, the tone curve is applied as the frame is composed.
    /// For every shader that lights or fogs.
    std::vector<std::string> defines;
};

}  // namespace farshore::look
