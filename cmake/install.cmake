# `cmake --install` and `cpack`. Everything finds the rest by relative paths, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(plugins ${CMAKE_INSTALL_LIBDIR}/osgPlugins-${OPENSCENEGRAPH_VERSION})
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Farshore)
file(RELATIVE_PATH lib_from_bin /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR})
file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)

# farshore_search_path(TARGET FOLDER...): where it finds libraries, the same before and after installing. Given two
# paths, CMake pads the first with an empty entry, and libraries are then loaded from the working folder: a stranger's mod.
function(farshore_search_path target)
    list(REMOVE_DUPLICATES ARGN)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "${ARGN}" BUILD_WITH_INSTALL_RPATH ON
        INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

# farshore_install_library(TARGET EXPORT HEADER REQUIRES): with its headers, its CMake target and its pkg-config file.
function(farshore_install_library library export header requires)
    farshore_search_path(${library} $ORIGIN)
    install(TARGETS ${library} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${export} NAMESPACE Farshore:: DESTINATION ${config})
    install(CODE "include(\"${PROJECT_SOURCE_DIR}/cmake/headers.cmake\")
        farshore_install_headers(\"${PROJECT_SOURCE_DIR}\" \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_INCLUDEDIR}\" ${header})")
    string(REPLACE _ - package ${library})
    configure_file(cmake/farshore.pc.in ${package}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

farshore_install_library(farshore FarshoreTargets farshore.hpp openscenegraph)
if(TARGET farshore_physics)
    set_target_properties(farshore_physics PROPERTIES EXPORT_NAME physics)
    farshore_install_library(farshore_physics FarshorePhysicsTargets physics.hpp "farshore bullet")
endif()

farshore_search_path(farshore_command $ORIGIN/${lib_from_bin} $ORIGIN/../lib)
farshore_search_path(farshore_gdal $ORIGIN)
farshore_search_path(osgdb_farshore $ORIGIN $ORIGIN/..)
install(TARGETS farshore_command)
install(TARGETS farshore_gdal LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(TARGETS osgdb_farshore LIBRARY DESTINATION ${plugins})

write_basic_package_version_file(FarshoreConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/FarshoreConfig.cmake extern/openscenegraph.cmake ${PROJECT_BINARY_DIR}/FarshoreConfigVersion.cmake
    DESTINATION ${config})
install(FILES LICENSE README.md CHANGELOG.md settings-default.cfg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/farshore)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/farshore)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Farshore authors")
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It needs the libstdc++ of GCC 16, which Debian 12 does not package.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libopenscenegraph-dev")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, libbullet-dev, pkg-config")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/debian/preinst)
    include(CPack)
endif()
