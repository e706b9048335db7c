# Each job of package.sh is a test. The first installs this build, and moves it.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR})
foreach(job IN ITEMS InstallsAndMoves NoLibraryIsLoadedFromTheWorkingFolder TheDebianPackageRefusesAnOldLibstdcxx
        TheTutorialBuildsAndDrawsTheDemo PkgConfigBuildsThePhysicsExample
        TheExampleGamePlaysItsRoute OsgviewerShowsAWorldUnderEachThreadingModel)
    add_test(NAME package.${job} COMMAND ${script} ${job})
    set_tests_properties(package.${job} PROPERTIES TIMEOUT 600 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
    if(job STREQUAL InstallsAndMoves)
        set_tests_properties(package.${job} PROPERTIES FIXTURES_SETUP installed)
    else()
        set_tests_properties(package.${job} PROPERTIES FIXTURES_REQUIRED installed)
    endif()
endforeach()
