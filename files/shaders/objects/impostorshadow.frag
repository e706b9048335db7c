#include "objects/coverage.glsl"
#include "objects/impostor.glsl"

in vec3 pointAndDepth;
flat in vec4 viewLayerAndMipmap;
flat in vec3 keepAndDepthPerRadius;

void main() {
    vec4 view = viewLayerAndMipmap;
    float alpha = readView(colors, view.z, view.w, view.xy, pointAndDepth.xy).a;
    if (alpha < 0.5 || !keepsPixel(keepAndDepthPerRadius.xy, gl_FragCoord.xy)) discard;
    // A little further back than it is, since the view is not from exactly where the sun stands.
    float radii = unpackShape(readView(shapes, view.z, view.w, view.xy, pointAndDepth.xy)).a - 0.15;
    gl_FragDepth = clamp(pointAndDepth.z + radii * keepAndDepthPerRadius.z, 0.0, 1.0);
}
