// See look::makeNoiseMap.
layout(binding = 2) uniform sampler2D noiseMap;

// `footprint` is how much of one repeat a pixel covers.
vec4 readNoise(vec2 point, float footprint) {
    return textureLod(noiseMap, point, log2(footprint * 256.0));
}
