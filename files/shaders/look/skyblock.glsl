// See look::SkyBlock.
layout(std140, binding = 4) uniform Sky {
    vec3 zenithColor;
    float fogStart;
    vec3 horizonColor;
    float fogEnd;
    vec3 afterglowColor;
    float viewingDistance;
    vec3 scatteredColor;
    float starlight;
    vec3 sunDiscColor;
    float moonlight;
    vec3 towardsSun;
    float cloudThreshold;
    vec3 towardsMoon;
    float deckHeight;
    vec3 litCloudColor;
    float shadingDeckHeight;
    vec3 shadedCloudColor;
    float unusedSky;
    vec3 skyboxTint;
    float unusedSkybox;
    vec2 haze;
    vec2 mist;
    vec4 cloudLayers[3];
    mat4 toStars;
};
