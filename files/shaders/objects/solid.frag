#include "render/drawn.glsl"
#include "render/view.glsl"

in vec3 position;
layout(location = 0) out vec4 result;

void main() {
    if (aboveMirror(position) < 0.0) discard;
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    result = vec4(texelOfObject(vec3(1.0, 0.45, 0.1), normal, solidKind), 1.0);
}
