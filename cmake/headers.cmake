cmake_policy(VERSION 4.4)

# farshore_install_headers(ROOT DESTINATION HEADER...), at install time: those headers of include/farshore, and all that
# they include. `components/` becomes `farshore/`, since a game may have a folder of that name too.
function(farshore_install_headers root destination)
    list(TRANSFORM ARGN PREPEND include/farshore/ OUTPUT_VARIABLE left)
    while(left)
        list(POP_FRONT left header)
        list(APPEND done ${header})
        file(READ ${root}/${header} text)
        string(REGEX MATCHALL "components/[a-z0-9/]+\\.hpp" included "${text}")
        list(APPEND left ${included})
        list(REMOVE_ITEM left ${done})

        string(REPLACE "\"components/" "\"farshore/" text "${text}")
        string(REGEX REPLACE "^(components|include/farshore)" ${destination}/farshore path ${header})
        file(WRITE $ENV{DESTDIR}${path} "${text}")
        list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${path})
    endwhile()
    return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()
