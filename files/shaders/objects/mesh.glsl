// The part of the vertex shader that instanced and merged meshes share.
#include "objects/finish.glsl"
#include "render/view.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
flat out vec3 keepAndDebug;

void emit(vec3 fromEye, vec3 turnedNormal, vec4 tint, vec2 keep) {
    position = fromEye;
    normal = turnedNormal;
    uv = vertexUv;
    color = tinted(vertexColor, tint);
    keepAndDebug = vec3(keep, tint.a);
    gl_Position = toClip * vec4(fromEye, 1.0);
}
