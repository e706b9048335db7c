// From 0 to 1, with neighbouring pixels as unlike as can be: the R2 sequence over the screen.
float dither(vec2 pixel) {
    return fract(dot(pixel, vec2(0.75487767, 0.56984029)));
}
