// The highlights of the sun or the moon, and of lamps.
#include "look/lamps.glsl"
#include "look/lightblock.glsl"
#include "water/tiling.glsl"

float fresnelOf(float cosine) {
    return 0.02 + 0.98 * pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
}

// GGX, for a light that would give 1 on a white surface facing it.
float highlight(vec3 normal, vec3 direction, vec3 towards, float spread) {
    vec3 between = normalize(towards - direction);
    float facing = max(dot(normal, between), 0.0);
    float width = spread / (facing * facing * (spread * spread - 1.0) + 1.0);
    float peak = width * width * fresnelOf(dot(between, towards)) / (4.0 * max(dot(normal, -direction), 0.12));
    return peak / (1.0 + peak / 12.0) * smoothstep(0.0, 0.05, towards.z);
}

vec3 sunAhead(vec2 ahead, float height) {
    return vec3(ahead * sqrt(1.0 - height * height), height);
}

vec3 broadGlints(Surface surface, vec3 direction, float roughness) {
    if (tuned.glintIntensity <= 0.0) return vec3(0.0);
    float spread = clamp(mix(0.03, 0.19, roughness) * tuned.glintSpread, 0.005, 1.0);
    vec3 towards = waterFlag(hasVirtualSun) ? sunAhead(tuned.ahead, towardsLight.z) : towardsLight;
    vec3 sum = lightColor * (surface.sunlit * highlight(surface.normal, direction, towards, spread));
    for (uvec2 span = lampsAt(surface.position); span.x < span.y; ++span.x) {
        Lamp lamp = listedLamp(span.x);
        vec3 towards = normalize(lamp.position - surface.position);
        sum += lampLight(lamp, surface.position) * highlight(surface.normal, direction, towards, spread);
    }
    return sum * tuned.glintIntensity;
}

// Only the steepest ripples tilt far enough to catch this sun.
vec3 specks(Surface surface, vec3 direction) {
    if (!needsPart(FINEST_WATER_PART, tuned.speckIntensity > 0.0)) return vec3(0.0);
    vec3 towards = sunAhead(tuned.ahead, towardsLight.z);
    if (tuned.zoomFrom > 0.0) {
        float rise = asin(clamp(-direction.z, 0.0, 1.0));
        vec2 heading = normalize(direction.xy + 0.5 * direction.z * direction.z * tuned.ahead + 1e-6);
        towards = sunAhead(heading, sin(rise - 0.42));
    }
    float off = distance(reflect(direction, surface.normal), towards);
    float flash = max(1.0 - off / 0.05, 0.0) * smoothstep(0.2, 0.4, -direction.z);
    return (lightColor + lightFromSky * groundAmbient) * (0.25 * tuned.speckIntensity * surface.sunlit * flash * flash);
}

// How brightly a cell's own little mirror, which leans and turns with time, catches the light.
float flashOf(vec4 chance, vec3 direction) {
    float turn = 6.2831853 * (chance.z + tuned.cycle / 240.0 * (floor(chance.w * 96.0) - 47.5) * 2.0);
    float lean = tuned.starSpread * sqrt(fract(chance.z * 16.0 + chance.w));
    vec3 normal = vec3(vec2(cos(turn), sin(turn)) * sin(lean), cos(lean));
    float off = 2.0 * asin(min(0.5 * distance(reflect(direction, normal), towardsLight), 1.0));
    return 1.0 - smoothstep(0.0, tuned.starCone, off);
}

// Four rays that reach 1, round a soft middle.
float fourRays(vec2 offset, float slimness) {
    vec2 along = pow(abs(offset), vec2(slimness));
    return max(1.0 - along.x - along.y, 0.0);
}

// x: the light of four-pointed stars. y: how much of the water their glow covers.
vec2 starsAt(Spot spot, vec3 direction) {
    vec4 lattice = tuned.starLattice;
    float pixels = 1.0 / (lattice.z * sqrt(length(spot.axes[0]) * length(spot.axes[1])));
    float band = tuned.starCone + 2.0 * tuned.starSpread;
    bool isInBand = dot(direction * vec3(1.0, 1.0, -1.0), towardsLight) > cos(min(band, 3.14));
    if (!needsPart(RARE_PART, tuned.starIntensity > 0.0 && pixels >= 2.0 && isInBand)) return vec2(0.0);

    vec2 point = spot.place * lattice.z + lattice.xy;
    mat2 upright = mat2(tuned.ahead.y, tuned.ahead.x, -tuned.ahead.x, tuned.ahead.y);
    float scale = tuned.glowIntensity > 0.0 ? tuned.glowScale : 1.0;
    ivec2 last = ivec2(floor(point + 0.5 * (scale - 1.0)));
    vec2 sum = vec2(0.0);
    for (int y = int(floor(point.y - 0.5 * (scale - 1.0))); y <= last.y; ++y) {
        for (int x = int(floor(point.x - 0.5 * (scale - 1.0))); x <= last.x; ++x) {
            vec4 chance = chanceOf(ivec2(x, y));
            float flash = flashOf(chance, direction);
            if (flash <= 0.0) continue;
            vec2 offset =
                upright * (point - vec2(x, y) - 0.5 - 0.2 * (chance.xy - 0.5)) / (0.4 * (0.55 + 0.45 * flash));
            sum += flash * vec2(min(5.0 * fourRays(offset, 0.55), 1.5), fourRays(offset / scale, 0.8));
        }
    }
    return sum * (tuned.starIntensity * smoothstep(2.0, 5.0, pixels));
}
