layout(std430, binding = 1) readonly buffer Heights {
    vec2 heights[];  // A chunk's own, and its parent's.
};

float heightAt(int firstHeight, int side, ivec2 point, float morph) {
    vec2 ownAndParent = heights[firstHeight + point.y * side + point.x];
    return mix(ownAndParent.x, ownAndParent.y, morph);
}
