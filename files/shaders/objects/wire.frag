// The edges of triangles, for debug views.
#include "render/drawn.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = vec4(texelOfObject(vec3(0.04), vec3(0.0, 0.0, 1.0), unlitKind), 1.0);
}
