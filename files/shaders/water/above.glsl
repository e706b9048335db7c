// Gathers all that the water's slot is given.
#include "look/shadows.glsl"
#include "look/tone.glsl"
#include "water/beds.glsl"
#include "water/foam.glsl"
#include "water/glints.glsl"
#include "water/murk.glsl"
#include "water/reflection.glsl"
#include "water/shape.glsl"

layout(binding = 3) uniform sampler2D patternMap;

// Light scatters in the water, so shadows blur with its depth, and sway.
float sunlitAt(Shape shape, float depth) {
    const vec3 up = vec3(0.0, 0.0, 1.0);
    float radius = waterFlag(hasSoftShadows) ? min(depth, 1.2192) / metresPerUnit : 0.0;
    int taps = rolled(radius > 0.0 ? 5 : 1);
    float past = 0.0;
    for (int i = 0; i < taps; ++i) {
        vec2 offset = vec2(cos(2.39996 * i), sin(2.39996 * i)) * sqrt((i + 0.5) / taps) * 0.7 + 2.5 * shape.slope;
        past += pastObjects(shape.position + vec3(offset * radius, 0.0), up, 0.0);
    }
    return mix(past / taps, 1.0, 0.09) * pastGroundAndClouds(shape.position);
}

vec3 ownColor(Shape shape, Mark mark, vec3 direction, float depth, float fromContact) {
    vec3 color = mix(tuned.deepColor, tuned.horizonColor, 1.0 - smoothstep(0.0, 0.35, -direction.z));
    if (needsPart(RARE_PART, tuned.patternShare > 0.0)) {
        vec3 mean = max(tuned.patternMean, 0.004);
        color *= 1.0 + tuned.patternShare *
                           readTiled(patternMap, vec4(mean, 1.0), false, tuned.pattern, shape.spot).rgb / mean;
    }
    if (mark.kind != seaKind) depth *= 3.0;  // Or a pond would be all shallows.
    float softWidth = tuned.shallowDepth * tuned.shallowSoftness;
    float deep = tuned.shallowDepth > 0.0 ? rampOver(softWidth, depth - tuned.shallowDepth + softWidth) : 1.0;
    if (tuned.contactShallowWidth > 0.0) deep *= rampOver(tuned.contactShallowWidth, fromContact);
    color = mix(tuned.shallowColor, color, deep);

    float shading = tuned.generation == 1 ? 2.0 : tuned.rippleShading;
    float lift = shape.facetTint - 0.9 * shading * dot(shape.slope, normalize(towardsLight.xy + 1e-6));
    if (needsPart(RARE_PART, tuned.mottleContrast > 0.0)) lift += tuned.mottleContrast * mottleAt(shape.spot);
    return max(color * tuned.tint * (1.0 + lift), 0.0);
}

void addReflection(inout Water water, ivec2 pixel, Shape shape, float thickness) {
    vec3 normal = water.surface.normal;
    // Where something stands in the water, its image must meet it.
    vec2 bend = shape.bend * vec2(0.8, 2.0) * (tuned.planarDistortion * thickness);
    vec4 world = mirroredWorld(pixel, shape.spot.place, shape.position.z * metresPerUnit - shape.lift, bend,
                               2.5 * tuned.planarDistortion * water.roughness * thickness);
    vec3 sky = mirroredSky(reflect(water.direction, normal), water.roughness);
    float fresnel = fresnelOf(max(dot(normal, -water.direction), 0.02) + 0.13 * water.roughness);
    float ofSky = fresnel * tuned.skyReflection;
    float ofWorld = mix(fresnel, 1.0, toLinear(vec3(tuned.planarStrength)).x);
    float sum = mix(ofSky, ofWorld, world.a);
    water.reflection = (sky * (ofSky * (1.0 - world.a)) + world.rgb * ofWorld) / max(sum, 1e-4);
    if (!waterFlag(hasClearReflections)) water.reflection *= mix(0.5, 1.0, water.surface.sunlit);
    water.reflectance = min(sum, 0.8);
}

Water waterFromAbove(Ray ray, Mark mark, Shape shape, vec4 straight) {
    vec3 direction = ray.direction;
    float metres = length(shape.position) * metresPerUnit;
    float thickness = min(abs(straight.a) / (0.03 * metres), 1.0);
    vec4 bed = bentBed(ray.pixel, straight, shape.bend * (tuned.refractionDistortion * thickness * vec2(0.6, 1.0)));
    // An object under the surface makes no shore.
    float depth = straight.a > 0.0 ? straight.a : max(-straight.a, shape.sounding.depth);
    float contact = fromContact(shape.spot.place);

    Water water;
    water.surface = Surface(vec3(1.0), normalize(vec3(-shape.slope, 1.0)), shape.position, sunlitAt(shape, depth), 1.0,
                            0.0, 0.0, false);
    water.direction = direction;
    water.bed = bed.rgb;
    water.depth = abs(bed.a);
    water.deepness = smoothstep(0.4, 1.0, water.depth / tuned.hiddenDepth);
    water.roughness = shape.roughness;
    water.foam = foamAt(Surf(depth, shape.sounding, contact, shape.crest), shape.spot, mark);
    water.color = ownColor(shape, mark, direction, straight.a > 0.0 && bed.a > 0.0 ? bed.a : depth, contact);
    water.unlit = tuned.unlit;
    water.bedShare = clearnessOver(water.depth);
    water.ownShare =
        waterFlag(isAdditive) ? tuned.opacity * rampOver(tuned.shoreFade, depth) : 1.0 - dot(water.bedShare, luminance);
    water.foamColor = tuned.foamColor;
    water.reflection = vec3(0.0);
    water.reflectance = 0.0;
    if (tuned.generation > 1) addReflection(water, ray.pixel, shape, thickness);

    vec2 stars = starsAt(shape.spot, direction) * water.surface.sunlit;
    float offShore = sqrt(rampOver(tuned.shoreFade, depth));
    water.reflectance *= offShore;
    water.glints = offShore * (broadGlints(water.surface, direction, shape.roughness) +
                               specks(water.surface, direction) + lightColor * (0.6 * stars.x));
    water.glow = vec4(tuned.glowColor, min(stars.y * tuned.glowIntensity * dot(lightColor, luminance), 1.0) * offShore);
    return water;
}
