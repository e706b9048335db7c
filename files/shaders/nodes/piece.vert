// A nodes::Piece, whose vertices come as fixed-function GL has them.
#include "objects/finish.glsl"
#include "render/view.glsl"

layout(location = 5) uniform vec4 piece[4];  // Three rows of its transform, and its colour or else -1.

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
flat out vec3 keepAndDebug;

void main() {
    mat3x4 toEye = mat3x4(piece[0], piece[1], piece[2]);
    position = gl_Vertex * toEye;
    normal = normalize(inverse(mat3(toEye)) * gl_Normal + vec3(0.0, 0.0, 1e-20));
    // A mirroring transform shows front faces as backs, whose normals objects/mesh.frag turns round.
    if (determinant(mat3(toEye)) < 0.0 && (FLAGS & isCutOut) == 0) normal = -normal;
    uv = gl_MultiTexCoord0.xy;
    color = piece[3].a < 0.0 ? gl_Color : piece[3];
    keepAndDebug = vec3(0.0, 1.0, 0.0);
    gl_Position = toClip * vec4(position, 1.0);
}
