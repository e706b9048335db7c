#include "components/look/light.hpp"

#include <cmath>

#include <osg/Vec2d>

#include "components/world/onmap.hpp"

namespace farshore::look {

LightBlock::LightBlock(const settings::Look& look, const TimeOfDay& time, const osg::Vec3d& eyeInMetres, double seconds)
    : towardsLight(time.towardsLight),
      groundAmbient(static_cast<float>(look.groundAmbient)),
      modelAmbient(static_cast<float>(look.modelAmbient)),
      saturation(static_cast<float>(look.saturation)),
      exposure(static_cast<float>(look.exposure)),
      variation(static_cast<float>(look.groundVariation)),
      clockSeconds(static_cast<float>(seconds)),
      eyeInPattern(osg::Vec2d(std::fmod(eyeInMetres.x(), 8192), std::fmod(eyeInMetres.y(), 8192))),
      eyeMetres(world::onMap(eyeInMetres)) {
    const auto lit = [&](core::Rgba color, const osg::Vec3f& byHour) {
        return osg::componentMultiply(asLight(color, look.lighting), byHour);
    };
    lightColor = lit(look.sunColor, time.direct) * static_cast<float>(look.sunIntensity);
    lightFromSky = lit(look.ambientColor, time.ambient);
    lightFromGround = lit(look.bounceColor, time.ambient);
    towardsFill = {-time.towardsSun.x(), -time.towardsSun.y(), 0.25F};
    towardsFill.normalize();
    fillColor = lit(look.sunColor, time.ambient) * static_cast<float>(look.fillLight * look.sunIntensity);
}

}  // namespace farshore::look
