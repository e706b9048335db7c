# The fuzzer itself needs clang: tests/sanitize.cmake builds it. Here it is only compiled, so that it is linted.
add_library(fuzzer OBJECT fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE test_support)

farshore_test(fuzz farshore_sources farshore_tes3)
get_target_property(sources fuzz_test SOURCES)
list(FILTER sources EXCLUDE REGEX fuzzer.cpp)
set_target_properties(fuzz_test PROPERTIES SOURCES "${sources};../tes3/writers.cpp")
