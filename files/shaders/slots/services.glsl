// Those functions of slots/api.glsl that only slots need.
#include "look/lightblock.glsl"
#include "render/view.glsl"

vec3 sunDirection() {
    return towardsLight;
}

vec3 sunLight() {
    return lightColor;
}

vec3 worldMetres(vec3 position) {
    return vec3(eyeMetres, eyeHeight * metresPerUnit) + position * metresPerUnit;
}

float groundVariation() {
    return variation;
}

float seconds() {
    return clockSeconds;
}
