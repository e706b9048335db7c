#!/usr/bin/env bash
# package.sh BUILD JOB: one test of the installed package, in BUILD/package.
set -euo pipefail

self=$(readlink -f "$0")
root=$(dirname "$self")/../..
build=$1
work=$build/package
prefix=$work/moved
export XDG_CONFIG_HOME=$work XDG_CACHE_HOME=$work OSG_LIBRARY_PATH=$prefix/lib

# code PAGE LANGUAGE: the first block of that language in a page of the manual.
code() {
    awk -v start="\`\`\`$2" '$0 == start && !done { on = 1; next } on && /^```/ { on = 0; done = 1 } on' "$root/docs/$1"
}

# project FOLDER SOURCE: builds it against the installed package.
project() {
    cmake -S "$2" -B "$work/$1" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build "$work/$1"
}

# watch TEST... -- COMMAND...: runs it on this display until over 100 pixels pass each test, in awk, of r, g and b.
watch() {
    local tests=()
    while [[ $1 != -- ]]; do tests+=("$1") && shift; done
    "${@:2}" >"$work/$$.log" 2>&1 &
    for test in "${tests[@]}"; do
        until (($(xwd -root -silent | tail -c $((160 * 120 * 4)) | od -An -v -tu1 -w4 |
            awk "{ b = \$1; g = \$2; r = \$3 } $test" | wc -l) > 100)); do
            kill -0 $! || { cat "$work/$$.log" && return 1; }
            sleep 0.3
        done
    done
    kill $!
    ! grep . "$work/$$.log"
}

# Without -noreset, the server turns programs away each time that xwd leaves it with no client.
on_a_screen() {
    xvfb-run -a -s '-noreset -screen 0 160x120x24' timeout 240 "$self" "$build" watch "$@"
}

InstallsAndMoves() {
    rm -rf "$work"
    cmake --install "$build" --prefix "$work/installed"
    mv "$work/installed" "$prefix"
    mkdir "$work/farshore"
    printf '[Terrain]\ncomposite map resolution = 16\n[Look]\nquality = low\nhaze distance = 0\n[Camera]\nviewing distance = 2000\n' \
        >"$work/farshore/settings.cfg"
    printf 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 512\n90 90\n10 10\n' >"$work/slope.asc"
    printf '[World]\nheights = slope.asc\nmetres per pixel = 512\n[Ground red]\ncolor = #ff0000\n' >"$work/red.farshore"

    "$prefix/bin/farshore" info "$work/red.farshore" --at 256,256 | grep -E '^height +90$'
    ldd "$prefix/bin/farshore" | grep "libfarshore.so => $prefix"
    if readelf -d "$prefix"/lib/*.so "$prefix"/lib/*/*.so "$prefix/bin/farshore" | grep -E 'PATH.*(\[|:)/'; then return 1; fi
    if nm -DC --defined-only "$prefix/lib/libfarshore.so" | grep boost::; then return 1; fi
    if grep -rE '#include [<"](components|fmt|boost|GL)/' "$prefix/include"; then return 1; fi
    diff <(ls "$prefix/include/farshore") <(printf '%s\n' core farshore.hpp objects physics physics.hpp render scene settings sources water world | sort)
}

NoLibraryIsLoadedFromTheWorkingFolder() {
    mkdir -p "$work/mod"
    cd "$work/mod"
    for library in libstdc++.so.6 libosg.so.161 libassimp.so.5; do echo 'not a library' >"$library"; done
    for tree in "$build" "$prefix"; do
        "$tree/bin/farshore" info "$work/red.farshore"
        if readelf -d "$tree"/lib/*.so "$tree/bin/farshore" | grep -E 'PATH.*(\[:|::|:\])'; then return 1; fi
    done
}

TheDebianPackageRefusesAnOldLibstdcxx() {
    mkdir -p "$work/old"
    cat >"$work/old/ldconfig" <<<"#!/bin/sh
        echo ' libstdc++.so.6 (libc6,x86-64) => $work/old/libstdc++.so.6'"
    chmod +x "$work/old/ldconfig"
    echo GLIBCXX_3.4.30 >"$work/old/libstdc++.so.6"
    if PATH=$work/old:$PATH "$root/cmake/debian/preinst" install; then return 1; fi
    ln -sf "$("$CXX" -print-file-name=libstdc++.so.6)" "$work/old/libstdc++.so.6"
    PATH=$work/old:$PATH "$root/cmake/debian/preinst" install
}

TheTutorialBuildsAndDrawsTheDemo() {
    mkdir -p "$work/tutorial"
    code tutorial.md cmake >"$work/tutorial/CMakeLists.txt"
    code tutorial.md cpp >"$work/tutorial/main.cpp"
    project tutorial/build "$work/tutorial"
    # The buoy, the water and the forest.
    on_a_screen 'r > 2 * g && r > 2 * b' 'g > 1.5 * r && b > 1.5 * r' 'g > 1.2 * r && g > 1.2 * b' -- "$work/tutorial/build/first-game"
}

PkgConfigBuildsThePhysicsExample() {
    code physics.md cpp >"$work/floating.cpp"
    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs farshore-physics)
    "$CXX" -std=c++23 "$work/floating.cpp" "${flags[@]}" -Wl,-rpath,"$prefix/lib" -o "$work/floating"
    "$work/floating" | grep -E '^draught 0.2[3-7] m'
}

TheExampleGamePlaysItsRoute() {
    project game "$root/apps/example-game"
    "$work/game/farshore-example-game" --route | tee "$work/route.txt"
    grep -qE 'tree stops the player (0.[4-9]|1.[0-5]) m' "$work/route.txt"
    grep -qE 'pit (0.9|1.0|1.1) m deep' "$work/route.txt"
    grep -qE 'middle 0.[01] m over the water' "$work/route.txt"
    grep -qE 'sails [6-8][0-9] m out' "$work/route.txt"
    grep -q 'ends at 362, -1790, 0 m over' "$work/route.txt"
}

OsgviewerShowsAWorldUnderEachThreadingModel() {
    for model in SingleThreaded CullDrawThreadPerContext DrawThreadPerContext CullThreadPerCameraDrawThreadPerContext; do
        on_a_screen 'r > 150 && g < 60 && b < 60' -- osgviewer "--$model" --window 0 0 160 120 "$work/red.farshore"
    done
}

"${@:2}"
