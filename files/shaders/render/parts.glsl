// llvmpipe runs both sides of every branch, so a costly part costs as much where it is not needed. There, a shader has
// lean copies of its work, each with only some of these parts: see scene/column.glsl. Elsewhere they are always on.
const uint groundPart = 1u, layersPart = 2u, objectsPart = 4u, skyPart = 8u, lampsPart = 16u;
const uint foamPart = 32u, finestWaterPart = 64u, rarePart = 128u, allParts = 255u;

uint parts = allParts;  // A constant in each copy, so the compiler leaves out the rest.
bool lacksPart = false;

// Whether to run a part. If this copy lacks one that is needed, its result is void.
bool needs(uint part, bool isNeeded) {
    bool has = (parts & part) != 0u;
    lacksPart = lacksPart || (isNeeded && !has);
    return isNeeded && has;
}
