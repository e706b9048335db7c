#pragma once

// The interface of Farshore::physics.

#include "components/physics/buoyancy.hpp"
#include "components/physics/collision.hpp"
