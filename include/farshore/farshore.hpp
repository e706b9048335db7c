#pragma once

// All of Farshore's public interface, but for physics. What this includes is what is installed.

#include "components/scene/scene.hpp"
#include "components/settings/waterini.hpp"
#include "components/sources/open.hpp"
#include "components/world/changes.hpp"
#include "components/world/editableworld.hpp"
#include "components/world/queries.hpp"
