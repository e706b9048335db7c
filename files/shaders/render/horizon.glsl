// Asks a render::Horizon.
layout(std430, binding = 7) readonly buffer Horizon {
    float horizonSlopes[];
};

// Whether all of a sphere is behind hills. Its centre is from the eye.
bool isBehindHills(vec3 centre, float radius, float perInnerRadius) {
    float distance = length(centre.xy);
    float nearest = distance - radius;
    if (nearest < radius || nearest * perInnerRadius < 1.0) return false;

    float top = centre.z + radius;
    float slope = top / (top > 0.0 ? nearest : distance + radius);
    int ring = min(int(2.0 * log2(nearest * perInnerRadius)), HORIZON_RINGS - 1);
    float rise = centre.y / (abs(centre.x) + abs(centre.y));
    float middle = ((centre.x < 0.0 ? 2.0 - rise : rise) + 5.0) * (HORIZON_DIRECTIONS / 4);
    float reach = radius / nearest * (HORIZON_DIRECTIONS / 4);
    for (int i = int(middle - reach); i <= int(middle + reach); ++i) {
        if (horizonSlopes[ring * HORIZON_DIRECTIONS + (i & (HORIZON_DIRECTIONS - 1))] <= slope) return false;
    }
    return true;
}
