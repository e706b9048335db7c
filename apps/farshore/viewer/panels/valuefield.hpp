#pragma once

#include <string>

#include "components/settings/schema.hpp"

namespace farshore::app {

enum class FieldUse { None, Typed, Dragged, Chosen };

/// The control that suits a setting's type and range: a box, a list, or text with a slider or a colour beside it.
/// `text` is the value as a file would hold it.
FieldUse valueField(const settings::Setting& setting, std::string& text, float width);

}  // namespace farshore::app
