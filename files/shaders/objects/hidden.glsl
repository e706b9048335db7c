// Asks an objects::HiddenIds.
layout(std430, binding = 6) readonly buffer HiddenIds {
    uvec4 hiddenSlots[];  // An id, and the revisions from and until which it is hidden.
};
layout(location = 1) uniform int hiddenRevision;

bool isHidden(uvec2 id) {
    if (hiddenRevision == 0) return false;
    uint mixed = (id.x ^ id.y * 0x85ebca6bu) * 0x9e3779b1u;
    for (uint index = mixed ^ mixed >> 15;; ++index) {
        uvec4 slot = hiddenSlots[index & uint(hiddenSlots.length() - 1)];
        if (slot.z == 0u) return false;
        if (slot.xy == id) return slot.z <= uint(hiddenRevision) && uint(hiddenRevision) < slot.w;
    }
}
