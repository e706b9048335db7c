// The layout of a model's baked views. See objects::Impostor.
layout(binding = 2) uniform sampler2DArray colors;
layout(binding = 3) uniform sampler2DArray shapes;
layout(location = 1) uniform vec4 sheet;
#define VIEW_PIXELS sheet.x
#define IS_FOLIAGE sheet.y
#define FIRST_LIST uint(sheet.z)

const float rowStep = radians(ELEVATION_STEP);
const float columnStep = radians(360.0 / AZIMUTHS);
// Below the half that views are baked for: one step along a ray misses some of the outline, and so does a blend.
const float cutoff = 0.35;

// How far a view from this elevation reaches across and up.
vec2 reachOf(vec4 impostor, float radius, float elevation) {
    float up = min(radius, impostor.y * cos(elevation) + impostor.x * abs(sin(elevation)));
    return max(vec2(impostor.x, up), 1e-3 * radius);
}

// The azimuth and the elevation of a direction in the model's space.
vec2 anglesOf(vec3 toEye) {
    return vec2(atan(toEye.y, toEye.x + 1e-6), asin(clamp(toEye.z, -1.0, 1.0)));
}

// The column and the row among the views, each with a fraction.
vec2 viewFrom(vec2 angles) {
    return vec2(angles.x / columnStep + AZIMUTHS, clamp(angles.y / rowStep, 0.0, ELEVATIONS - 1.001));
}

// The right, the up and the way to the eye of a view, in the model's space.
mat3 axesOf(float azimuth, float elevation) {
    vec2 heading = vec2(cos(azimuth), sin(azimuth));
    vec2 rise = vec2(cos(elevation), sin(elevation));
    return mat3(-heading.y, heading.x, 0.0, -heading * rise.y, rise.x, heading * rise.x, rise.y);
}

// For a quad that reaches this many pixels from its centre.
float mipmapFor(vec2 pixels) {
    return clamp(log2(VIEW_PIXELS / (2.0 * sqrt(pixels.x * pixels.y))) - 1.0, 0.0, float(findLSB(int(VIEW_PIXELS))));
}

// A point of one view, held far enough inside it that its neighbours do not bleed in.
vec4 readView(sampler2DArray views, float layer, float mipmap, vec2 chosen, vec2 point) {
    float inside = 1.0 - exp2(ceil(mipmap)) / VIEW_PIXELS;
    vec2 uv = (mod(chosen, AZIMUTHS) + 0.5 + 0.5 * clamp(point, -inside, inside)) / vec2(AZIMUTHS, ELEVATIONS);
    return textureLod(views, vec3(uv, layer), mipmap);
}

// A normal, and a depth towards the eye in radii.
vec4 unpackShape(vec4 texel) {
    return (texel * 255.0 - 128.0) / 127.0;
}
