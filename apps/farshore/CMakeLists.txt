# The search for an opening view, which the plugin shares.
add_library(farshore_overview STATIC heightmap.cpp overview.cpp)
target_link_libraries(farshore_overview PUBLIC farshore)

# All the rest but main, so that the tests can link it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp bench/*.cpp commands/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(heightmap|main|overview)\\.cpp$")
add_library(farshore_app STATIC ${sources})
target_link_libraries(farshore_app PUBLIC farshore_overview PRIVATE Boost::program_options nlohmann_json::nlohmann_json
    OpenGL::GL SDL2::SDL2)

# The viewer's panels, and all else that only `view` needs.
file(GLOB viewer CONFIGURE_DEPENDS viewer/*.cpp viewer/panels/*.cpp)
target_sources(farshore_app PRIVATE ${viewer})
target_link_libraries(farshore_app PRIVATE PkgConfig::IMGUI PkgConfig::FONTS)

add_executable(farshore_command main.cpp)
set_target_properties(farshore_command PROPERTIES OUTPUT_NAME farshore)
set_property(SOURCE main.cpp bench/machine.cpp PROPERTY COMPILE_DEFINITIONS FARSHORE_VERSION="${PROJECT_VERSION}")
target_link_libraries(farshore_command PRIVATE farshore_app)
add_dependencies(products farshore_command)
