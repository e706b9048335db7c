// An objects::VisibleInstance.
layout(location = 4) in vec4 positionAndScale;
layout(location = 5) in vec4 instanceRotation;
layout(location = 6) in vec4 instanceTint;
layout(location = 7) in vec2 instanceKeep;
