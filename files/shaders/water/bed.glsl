// What water does to the ground and the objects under it.
#include "look/lightblock.glsl"
#include "water/tiling.glsl"

// What the sun's light is multiplied by, this many metres down.
float causticsAt(vec3 position, float depth) {
    float pixel = length(position) * metresPerUnit / pixelsPerRadian;
    float strength = tuned.causticStrength * smoothstep(0.0, 0.5, depth) * (1.0 - smoothstep(0.05, 0.3, pixel));
    if (!needsPart(FINEST_WATER_PART, strength > 0.0)) return 1.0;
    vec2 place = position.xy * metresPerUnit + towardsLight.xy * (0.8 * depth);
    float blur = max(1.5 * pixel, 0.012 * depth);
    vec2 lines = vec2(0.0), bend = vec2(0.0);
    int i = 0;
    do {
        Layer layer = tuned.caustics[i & 1];
        vec2 point = toLayer(layer) * place + layer.map.zw;
        float mipmap = log2(blur * length(layer.map.xy) * 256.0);
        vec4 texel = textureLod(rippleMap, point + bend, i == 0 ? max(mipmap, 3.5) : mipmap);
        if (i == 0) bend = 0.14 * (texel.xy - 0.5);
        lines[i & 1] = texel.b;
    } while (++i < rolled(3));
    return max(1.0 + strength * (0.55 * (lines.x + lines.y) + 3.0 * lines.x * lines.y - 0.47), 0.0);
}

// How the cells shift and turn the ground's textures: each column is a shift, a quarter turn and a weight.
// What the weights leave of 1 is the ground's own way.
mat3x4 seabedShuffle(vec3 position, float depth) {
    mat3x4 shuffle = mat3x4(0.0);
    if (depth <= 0.0 || !waterFlag(shufflesSeabed)) return shuffle;
    Cells cells = cellsAt(tuned.ripples[0].cells, position.xy * metresPerUnit);
    float share = rampOver(tuned.shoreFade, depth);
    for (int i = 0; i < 3; ++i) shuffle[i] = vec4(chanceOf(cells, i).xyz, cells.weights[i] * share);
    return shuffle;
}
