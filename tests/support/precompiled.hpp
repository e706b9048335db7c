#pragma once

// Parsing these takes two thirds of the time that a file takes to compile for TSan.
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <numbers>
#include <ranges>
#include <set>
#include <span>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include <fmt/core.h>
#include <osg/Camera>
#include <osg/GLExtensions>
#include <osgUtil/CullVisitor>
