# What `./dev sanitize` and `./dev fuzz` build, with clang and in place of the rest of the project.
# FARSHORE_SANITIZE is the folder of an ordinary build. Only the code under test is compiled again.
enable_testing()
include(GoogleTest)
set(CMAKE_BUILD_RPATH ${FARSHORE_SANITIZE}/lib)
add_compile_options(-gline-tables-only -fno-omit-frame-pointer -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
include_directories(${PROJECT_SOURCE_DIR})
link_libraries(Farshore::OpenSceneGraph fmt::fmt GTest::gmock meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)

# sanitized(NAME SANITIZERS GLOB...): an object library of the .cpp files that match. What links it gets the sanitizers.
function(sanitized name sanitizers)
    list(TRANSFORM ARGN APPEND .cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(${name} OBJECT ${sources})
    target_compile_options(${name} PUBLIC -fsanitize=${sanitizers})
    target_link_options(${name} PUBLIC -fsanitize=${sanitizers})
endfunction()

# The parsers, which take the place of the library's own. What they call comes from the library.
sanitized(parsers address,undefined
    components/core/color components/core/csv components/core/text
    components/settings/ini components/settings/layers components/settings/setting components/settings/values
    components/settings/waterini components/settings/waterkeys
    components/sources/assets/dds components/sources/assets/parts
    components/sources/tes3/bsa components/sources/tes3/config components/sources/tes3/encoding
    components/sources/tes3/loadorder components/sources/tes3/nif* components/sources/tes3/reader
    components/sources/tes3/*record* components/sources/tes3/vfs
    components/sources/worldfile/*description components/sources/worldfile/placementtable
    components/sources/worldfile/resource components/sources/worldfile/section)
target_compile_options(parsers PRIVATE -O1 -fsanitize=fuzzer-no-link)
target_link_libraries(parsers PUBLIC ${FARSHORE_SANITIZE}/lib/libfarshore.so)
sanitized(seeds address,undefined tests/fuzz/binary tests/fuzz/text tests/support/files tests/tes3/writers)

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
add_executable(fuzzer tests/fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE parsers seeds ${libfuzzer})
