#include "look/light.glsl"
#include "render/view.glsl"
#include "terrain/layers.glsl"
#include "terrain/patch.glsl"

layout(binding = 1) uniform sampler2D surfaceMap;
layout(binding = 3) uniform sampler2D canopyMap;
layout(binding = 6) uniform sampler2D noise;

in vec3 local;
in vec2 blur;
layout(location = 0) out vec4 result;

// Maps have texels on the chunk's edges.
vec2 mapCoordinates(float side) {
    return (local.xy / CHUNK_SIZE * (side - 1.0) + 0.5) / side;
}

#ifdef COMPOSITE
layout(binding = 2) uniform sampler2D compositeMap;

// Where the ground is steep the map has only the layers' mean colour, and the strongest one lends its pattern.
Paint paintGround(Footprint at, vec3 shares) {
    vec3 color = texture(compositeMap, mapCoordinates(MAP_SIDES.y), blur.y).rgb;
    if (shares.z >= 1.0) return Paint(color, vec3(0.0));

    int strongest = int(texelFetch(surfaceMap, ivec2(mapCoordinates(MAP_SIDES.x) * MAP_SIDES.x), 0).a * 255.0 + 0.5);
    Paint sides = Paint(vec3(0.0), vec3(0.0));
    addLayer(sides, strongest, at, vec3(shares.xy, 0.0));
    return Paint(color * (shares.z + sides.color / max(meanColor(strongest), 0.004)), sides.bump);
}
#else
layout(binding = 2) uniform sampler2DArray splatMaps;

// The three strongest layers. The fourth's weight comes off each, so that one drops out without a seam.
Paint paintGround(Footprint at, vec3 shares) {
    vec2 uv = mapCoordinates(MAP_SIDES.y);
    uvec4 best = uvec4(0);  // Weights, strongest first, each with its place in the palette in the low byte.
    for (int first = 0; first < int(LAYER_COUNT); first += 4) {
        uvec4 four = uvec4(texture(splatMaps, vec3(uv, 1 + first / 4)) * 65535.0) << 8 | (first + uvec4(0, 1, 2, 3));
        for (int i = 0; i < 4; ++i) best = max(best, min(uvec4(four[i]), uvec4(~0u, best.xyz)));
    }
    vec3 weights = vec3(best.xyz >> 8) - 0.99 * float(best.w >> 8) + vec3(1.0, 0.0, 0.0);
    weights = max(weights / (weights.x + weights.y + weights.z) - 0.01, 0.0);
    weights /= weights.x + weights.y + weights.z;

    Paint paint = Paint(vec3(0.0), vec3(0.0));
    for (int i = 0; i < 3 && weights[i] > 0.0; ++i) addLayer(paint, int(best[i] & 255u), at, shares * weights[i]);
    paint.color *= texture(splatMaps, vec3(uv, 0.0)).rgb;
    return paint;
}
#endif

// Under scattered objects the ground is in their shade. Where they are too far to draw, it takes on their look.
void addCanopy(inout Surface surface, float cover, float pixel) {
    vec3 position = vec3(CHUNK_CORNER + local.xy, local.z - eyeHeight);
    float distance = length(position);
    float far = smoothstep(0.3, 0.9, distance * PER_CANOPY_REACH);
    surface.sunlit = 1.0 - 0.75 * cover * (1.0 - far);
    if (far * cover <= 0.0) return;

    // At a low angle crowns hide more of the ground between them.
    float hidden = cover / mix(max(dot(surface.normal, -position) / distance, 0.25), 1.0, cover);
    vec3 color = textureLod(canopyMap, mapCoordinates(64.0), 0.0).rgb;
    float crowns = textureLod(noise, CROWN_MAP.xy + local.xy * CROWN_MAP.z, log2(pixel * CROWN_MAP.z * 256.0)).a;
    surface.color = mix(surface.color, color * (0.5 + 0.9 * crowns), far * hidden);
}

void main() {
    Footprint at = Footprint(local, dFdx(local), dFdy(local));
    vec4 texel = texture(surfaceMap, mapCoordinates(MAP_SIDES.x), blur.x);
    vec2 tilt = (texel.rg * 255.0 - 128.0) / 127.0;
    vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));

    Paint paint = paintGround(at, projectionShares(normal));
    Surface surface = Surface(paint.color, normalize(normal + paint.bump - normal * dot(normal, paint.bump)), 1.0, 0.0);
    addCanopy(surface, texel.b, sqrt(length(at.perPixelX) * length(at.perPixelY)));
    result = vec4(shade(surface), 1.0);

#ifdef BORDERS
    vec2 toEdge = min(local.xy, CHUNK_SIZE - local.xy) / (abs(at.perPixelX.xy) + abs(at.perPixelY.xy));
    if (min(toEdge.x, toEdge.y) < 1.0) result.rgb = vec3(1.0, 0.8, 0.0);
#endif
}
