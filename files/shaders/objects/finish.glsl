// What objects::Finish sets.
layout(location = 4) uniform vec4 finish;

#define FLAGS int(finish.x)
#define CUTOFF finish.y

const int hasNormalMap = 1, isUnlit = 2, isTeam = 4, isCutOut = 8, isBlended = 16;
