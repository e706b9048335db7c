include(GoogleTest)
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O0>) # Tests compile three times as fast, and do little work.
farshore_subdirectories()
