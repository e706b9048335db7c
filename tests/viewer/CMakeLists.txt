farshore_test(viewer farshore_app PkgConfig::IMGUI SDL2::SDL2)
target_compile_definitions(viewer_test PRIVATE FARSHORE_COMMAND="$<TARGET_FILE:farshore_command>")
add_dependencies(viewer_test farshore_command)
