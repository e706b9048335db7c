flat in vec3 mark;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(mark, 1.0);
}
