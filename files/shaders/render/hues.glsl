// Colours for debug views, in sRGB.

// From red at 0, through yellow and green, to blue at 2/3 and red again at 1.
vec3 hue(float turn) {
    return mix(vec3(0.12), vec3(1.0), clamp(abs(fract(turn + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0));
}

// Numbers that are close get hues that are not.
vec3 hueOfNumber(uint number) {
    return hue(float(number % 4096u) * 0.618034);
}
