farshore_test(commands farshore_app nlohmann_json::nlohmann_json)
target_compile_definitions(commands_test PRIVATE FARSHORE_COMMAND="$<TARGET_FILE:farshore_command>" SCRIPTS="${PROJECT_SOURCE_DIR}/scripts")
add_dependencies(commands_test farshore_command)
