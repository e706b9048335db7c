farshore_test(scene farshore_app OpenGL::GL)
# Its landscapes are sampled millions of times.
set_source_files_properties(worlds.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O2>)
