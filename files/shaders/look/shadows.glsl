// All that can stand between the sun and a point.
#include "look/clouds.glsl"
#include "look/lightblock.glsl"
#include "render/view.glsl"
#ifdef TERRAIN_SHADOWS
#include "terrain/shadows.glsl"
#endif
#ifdef OBJECT_SHADOWS
#include "look/cascades.glsl"
#else
float beyondCascades(vec3 position) {
    return 1.0;
}

float pastObjects(vec3 position, vec3 normal, float lift) {
    return 1.0;
}
#endif

float pastGroundAndClouds(vec3 position) {
    float sunlit = 1.0;
#ifdef TERRAIN_SHADOWS
    sunlit *= pastGround(position);
#endif
#ifdef CLOUD_SHADOWS
    sunlit *= pastClouds(position, towardsLight, 3.0 * length(position) / pixelsPerRadian);
#endif
    return sunlit;
}
