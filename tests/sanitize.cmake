# What `./dev sanitize` and `./dev fuzz` build, with clang and in place of the rest of the project.
# Only the code under test is compiled again. It takes the place of the same code in the libraries of an ordinary
# build, in the folder FARSHORE_SANITIZE, which supply all else.
enable_testing()
set(CMAKE_BUILD_RPATH ${FARSHORE_SANITIZE}/lib)
add_compile_options(-gline-tables-only -fno-omit-frame-pointer -fno-sanitize-recover=all -Wno-deprecated-declarations)
add_compile_definitions(_GLIBCXX_ASSERTIONS PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
include_directories(${PROJECT_SOURCE_DIR})
link_libraries(${FARSHORE_SANITIZE}/lib/libfarshore.so Farshore::OpenSceneGraph fmt::fmt GTest::gmock
    meshoptimizer::meshoptimizer)

# sanitized(NAME SANITIZERS FOLDER GLOB...): an object library of the .cpp files that match.
function(sanitized name sanitizers folder)
    add_library(${name} OBJECT)
    foreach(glob IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/${glob}.cpp)
        if(NOT sources)
            message(FATAL_ERROR "No file matches ${folder}/${glob}.cpp")
        endif()
        target_sources(${name} PRIVATE ${sources})
    endforeach()
    target_compile_options(${name} PUBLIC -fsanitize=${sanitizers})
    target_link_options(${name} PUBLIC -fsanitize=${sanitizers})
endfunction()

# sanitized_test(NAME FILTER LIBRARY...): the program NAME_test, which runs the tests that match as one.
function(sanitized_test name filter)
    add_executable(${name}_test)
    target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gtest_main)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief --gtest_filter=${filter})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

sanitized(parsers address,undefined components
    core/color core/csv core/text
    settings/ini settings/layers settings/setting settings/values settings/waterini settings/waterkeys
    sources/assets/dds sources/assets/mtl sources/assets/objreader sources/assets/parts sources/assets/polygon
    sources/assets/statements
    sources/tes3/bsa sources/tes3/config sources/tes3/encoding sources/tes3/loadorder sources/tes3/nif*
    sources/tes3/reader sources/tes3/*record* sources/tes3/vfs
    sources/worldfile/*description sources/worldfile/placementtable sources/worldfile/resource sources/worldfile/section)
target_compile_options(parsers PRIVATE -O1 -fsanitize=fuzzer-no-link)
sanitized(seeds address,undefined tests fuzz/binary fuzz/text support/files tes3/writers)
sanitized(parser_tests address,undefined tests
    assets/images_test core/text_test fuzz/parsers_test settings/settings_test settings/water_test tes3/*_test
    worldfile/file_test)
sanitized_test(parsers * parsers seeds parser_tests)

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
add_executable(fuzzer tests/fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE parsers seeds ${libfuzzer})

# All that threads share, but not the arithmetic that a worker does by itself, which would only be slow.
sanitized(threads thread components
    core/diskcache core/log jobs/* settings/watcher
    world/changes world/editableworld world/editindex world/edits world/pick world/queries
    render/arena render/atlas render/glcontext render/pager render/pass
    terrain/chunk terrain/layers terrain/patches terrain/quadtree terrain/renderer
    objects/batchbuilder objects/batches objects/drawlist objects/edited objects/finish objects/groundcover
    objects/hiddenids objects/prepared objects/renderer objects/selection objects/solids objects/store
    water/block water/conditions water/pages water/renderer water/shore water/state water/tuning
    scene/destinations scene/director scene/frame scene/painter scene/passes scene/residency scene/scene scene/style
    scene/succession scene/views scene/workshop
    physics/colliders physics/collision physics/objects physics/page* physics/solids
    sources/assets/library sources/canopy/placed sources/raster/blockcache sources/raster/field
    sources/tes3/art sources/tes3/land sources/tes3/references sources/tes3/tes3
    sources/worldfile/imagemask sources/worldfile/models sources/worldfile/placements sources/worldfile/scatter)
sanitized(thread_tests thread tests
    core/diskcache_test inputs/threads_test paging/pager_test paging/threads_test physics/game physics/paging_test
    raster/ground_test raster/rasters scene/drawthread_test scene/picture scene/stage scene/threads_test
    scene/waterside scene/worlds settings/watcher_test support/files tes3/writers world/editableworld_test
    world/edits_test world/queries_test ../apps/farshore/window)
foreach(target IN ITEMS threads thread_tests)
    target_link_libraries(${target} PUBLIC GDAL::GDAL OpenGL::GL PkgConfig::FARSHORE_BULLET PkgConfig::ZSTD rapidcheck
        SDL2::SDL2 ${FARSHORE_SANITIZE}/lib/libfarshore_physics.so)
    target_precompile_headers(${target} PRIVATE tests/support/precompiled.hpp)
endforeach()
target_precompile_headers(thread_tests PRIVATE <gmock/gmock.h>)
set_source_files_properties(tests/scene/worlds.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
sanitized_test(threads *Thread*:Chunks.*:Pager.*:Paging.*:Queue.*:StalledSource.Outlives*:Watcher.*:Workers.*
    threads thread_tests)
# With threads of its own, llvmpipe orders its work in ways that TSan cannot see.
set_property(TEST threads APPEND PROPERTY ENVIRONMENT LP_NUM_THREADS=0
    TSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/tsan.supp)
