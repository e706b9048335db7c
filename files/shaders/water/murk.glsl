// What water does to the light that passes through it.
#include "look/tone.glsl"
#include "water/block.glsl"

float transmitted(float metres) {
    return tuned.absorptionDistance > 0.0 ? exp2(-1.5849625 * metres / tuned.absorptionDistance) : 0.0;
}

vec3 throughWater(vec3 behind, float metres, vec3 light) {
    return mix(toLinear(tuned.deepColor * tuned.tint) * light, behind, transmitted(metres));
}

// The share of the bed's light that shows from above. What gets through takes on the hue of the shallows, and is no
// darker for it. Opacity counts as it would on screen.
vec3 clearnessOver(float depth) {
    if (waterFlag(isAdditive)) return vec3(transmitted(depth));
    float clear = tuned.generation == 1 ? 1.0 - rampOver(tuned.shoreFade, depth) : transmitted(depth);
    vec3 hue = pow(toLinear(tuned.shallowColor * tuned.tint) + 0.01, vec3(0.7));
    vec3 share = mix(hue / dot(hue, luminance), vec3(1.0), clear * clear * clear);
    share *= mix(clear, 1.0, toLinear(vec3(1.0 - tuned.opacity)).x);
    return share * (1.0 - smoothstep(0.4, 1.0, depth / tuned.hiddenDepth));
}

// For an eye under water. Red goes first.
vec3 clearnessWithin(float metres) {
    return exp(vec3(-5.5, -3.2, -3.0) * (metres / tuned.visibility + 0.03));
}

// What such an eye sees of a light that is so far away. The water is brightest towards the sun, and darkens downwards.
vec3 seenUnderWater(vec3 light, float metres, vec3 direction) {
    vec3 falling = mix(lightColor * towardsLight.z + lightFromSky * groundAmbient, vec3(1.0), tuned.unlit);
    float deepness = 1.0 - exp(-max(tuned.eyeLevel, 0.0) / tuned.visibility);
    float sunward = max(dot(direction, normalize(towardsLight + vec3(0.0, 0.0, 0.6))), 0.0);
    float shallowness = (0.32 + 0.26 * direction.z + 0.3 * pow(sunward, 6.0)) * (1.0 - deepness);
    vec3 color = toLinear(mix(tuned.deepColor, tuned.shallowColor, shallowness) * tuned.tint);
    return mix(color * falling * (1.0 - 0.8 * deepness), light, clearnessWithin(metres));
}
