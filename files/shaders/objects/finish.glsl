// What objects::Finish sets.
layout(location = 0) uniform vec4 finish[2];

#define FLAGS int(finish[0].x)
#define CUTOFF finish[0].y
#define IMPOSTOR_SIZE finish[0].zw
#define IMPOSTOR_BOUND finish[1]

const int hasNormalMap = 1, isUnlit = 2, isTeam = 4, isCutOut = 8, isBlended = 16;
