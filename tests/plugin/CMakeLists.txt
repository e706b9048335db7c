farshore_test(plugin farshore)
target_compile_definitions(plugin_test PRIVATE PLUGIN_FOLDER="$<TARGET_FILE_DIR:osgdb_farshore>")
add_dependencies(plugin_test osgdb_farshore)
