// For a sea that is not cut.
#include "water/marks.glsl"

layout(location = 0) out vec4 result;

void main() {
    result = packMark(Mark(seaKind, vec2(0.0), gl_FrontFacing, 0.0, 0.0));
}
