farshore_component(core PUBLIC Farshore::OpenSceneGraph fmt::fmt Threads::Threads PRIVATE PkgConfig::XXHASH PkgConfig::ZSTD)

file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/files/*)
add_custom_command(OUTPUT embedded.cpp DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/files -DOUTPUT=embedded.cpp
        -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(farshore_core PRIVATE embedded.cpp)
