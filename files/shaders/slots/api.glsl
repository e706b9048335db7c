// All that a shader slot can use. Positions are from the eye, in the world's units, with z up. "Light" is linear RGB,
// or under `lighting = clamped` a colour as it is on screen.
struct Surface {
    vec3 color;  // As a texture holds it: sRGB.
    vec3 normal;
    vec3 position;
    float sunlit;  // The share of the sun that reaches it, after all shadows.
    float skylit;  // The same for ambient light.
    float wrap;    // 0 for a solid; above that, light goes through and round it, as in leaves.
    float unlit;   // 1 skips the light.
    bool isObject;
};

struct Water {
    Surface surface;  // White, with the ripples' normal.
    vec3 direction;   // From the eye.
    vec3 bed;         // The light from what lies under it.
    float depth;      // In metres.
    float deepness;   // Rises to 1 where the bed is too deep to be drawn.
    float roughness;  // Rises to 1 where ripples are too small to see.
    float foam;       // How much of the surface it covers.
    vec3 foamColor;   // sRGB.
    vec3 color;       // The water's own, in sRGB: deep or shallow, with its tint, pattern, ripples and facets.
    float unlit;      // 1 if that colour takes no light.
    vec4 glow;        // The light round star glints, and how much of that colour it replaces.
    vec3 bedShare;    // The share of the bed's light that gets through.
    float ownShare;   // How much of its own colour is added to that.
    vec3 reflection;  // The light of the sky and the mirrored world.
    float reflectance;
    vec3 glints;  // The light of all highlights.
};

// The light that leaves a surface, under sun, sky and local lights.
vec3 shade(Surface surface);
vec3 toLinear(vec3 srgb);
// Towards the sun, or at night the moon; and its light.
vec3 sunDirection();
vec3 sunLight();
// The clear sky in a direction.
vec3 airColor(vec3 direction);
// The share of a point's light that gets through the fog. Fog is added after the slot.
vec3 clearness(vec3 position);
// What is left of the light `behind` so many metres of water, on which `light` falls.
vec3 throughWater(vec3 behind, float metres, vec3 light);
// The point in the world's coordinates, in metres.
vec3 worldMetres(vec3 position);
// From -1 to 1, fixed to the map and filtered by distance. It repeats after `metres`, a power of two up to 8192.
float mottle(vec3 position, float metres);
// The setting `[Look] ground variation`.
float groundVariation();
// The world's clock.
float seconds();

// The slots. Each returns the light that leaves one pixel.
vec3 terrainColor(Surface surface);
vec3 objectColor(Surface surface);
vec3 waterColor(Water water);
