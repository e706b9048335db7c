// Ground leaves its patch's number in the target as a colour that is bluer than any light. Red and green hold whole
// numbers up to 127 exactly, and blue those up to 63 times a power of 2.
const float markedBlue = 32768.0;

vec3 markOf(int index) {
    return vec3(index & 127, index >> 7 & 127, markedBlue + (index >> 14) * 1024);
}

bool isGround(vec3 color) {
    return color.b >= markedBlue;
}

int markedIndex(vec3 mark) {
    return int(mark.r) | int(mark.g) << 7 | int(mark.b - markedBlue) / 1024 << 14;
}
