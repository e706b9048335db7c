add_library(test_support STATIC files.cpp)
target_link_libraries(test_support PUBLIC farshore_core GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
