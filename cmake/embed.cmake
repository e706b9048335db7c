# cmake -DFOLDER=... -DOUTPUT=... -P embed.cmake: writes core::embeddedFile over the text files in a folder.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(code "#include \"components/core/files.hpp\"\n\n")
string(APPEND code "std::optional<std::string_view> farshore::core::embeddedFile([[maybe_unused]] std::string_view name) {\n")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} text)
    string(APPEND code "    if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    return std::nullopt;\n}\n")
