// An objects::SolidPage.
#include "render/view.glsl"

layout(location = 0) in vec3 corner;
layout(location = 0) uniform vec4 origin;

out vec3 position;

void main() {
    position = origin.xyz + corner;
    gl_Position = toClip * vec4(position, 1.0);
}
