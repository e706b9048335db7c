// The part of the fragment shader that all passes over meshes share.
#include "objects/coverage.glsl"
#include "objects/finish.glsl"

layout(binding = 2) uniform sampler2D colorMap;

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
flat in vec3 keepAndDebug;

vec4 materialColor() {
    return textured(color, texture(colorMap, uv), keepAndDebug.z);
}
