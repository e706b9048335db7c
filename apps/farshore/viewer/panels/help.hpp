#pragma once

namespace farshore::app {

void drawHelp(bool& isOpen);

}  // namespace farshore::app
