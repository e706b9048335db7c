find_package(assimp REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(GDAL REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# Without Bullet there is no Farshore::physics. The prefix leaves BULLET_* to a game's own find_package.
pkg_check_modules(FARSHORE_BULLET IMPORTED_TARGET bullet>=3.24)
pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET fontconfig freetype2)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui=1.86) # Debian's holds the SDL and OpenGL back ends.
pkg_check_modules(PROJ REQUIRED IMPORTED_TARGET proj>=9.1)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
find_package(SDL2 REQUIRED)
find_package(Threads REQUIRED)

set(OpenGL_GL_PREFERENCE LEGACY) # The library that OpenSceneGraph links.
find_package(OpenGL REQUIRED)
find_package(OpenSceneGraph 3.6 REQUIRED COMPONENTS osgDB osgGA osgText osgUtil osgViewer)
include(${CMAKE_CURRENT_LIST_DIR}/openscenegraph.cmake)

if(FARSHORE_TESTS)
    find_package(benchmark REQUIRED)
    find_package(GTest REQUIRED)
    find_package(rapidcheck REQUIRED)
endif()
