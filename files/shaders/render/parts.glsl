// llvmpipe runs both sides of every branch, so a costly part costs as much where it is not needed. There, a shader has
// lean copies of its work, each with only some of these parts: see scene/column.glsl. Elsewhere they are always on.
// A user's slot is linked with our globals, so these keep out of its way.
#define GROUND_PART 1u
#define LAYERS_PART 2u
#define OBJECTS_PART 4u
#define SKY_PART 8u
#define LAMPS_PART 16u
#define FOAM_PART 32u
#define FINEST_WATER_PART 64u
#define RARE_PART 128u
#define ALL_PARTS 255u

uint farshoreParts = ALL_PARTS;  // A constant in each copy, so the compiler leaves out the rest.
bool farshoreLacksPart = false;

// Whether to run a part. If this copy lacks one that is needed, its result is void.
bool needsPart(uint part, bool isNeeded) {
    bool has = (farshoreParts & part) != 0u;
    farshoreLacksPart = farshoreLacksPart || (isNeeded && !has);
    return isNeeded && has;
}
