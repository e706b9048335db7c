// fuzzer NAME CORPUS [OPTION...]: runs libFuzzer on one parser, from its seeds and what earlier runs left in the folder
// CORPUS, or on one file. With no arguments, it lists the parsers.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>

#include "tests/fuzz/parsers.hpp"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*run)(const std::uint8_t* data, std::size_t size));

namespace {

using namespace farshore;

const fuzz::Parser* chosen = nullptr;

int run(const std::uint8_t* data, std::size_t size) {
    static const test::TempFolder scratch;
    static_cast<void>(test::errorOf([&] { chosen->read({reinterpret_cast<const char*>(data), size}, scratch); }));
    return 0;
}

void writeSeeds(const std::filesystem::path& corpus) {
    std::filesystem::create_directories(corpus);
    for (int number = 0; const std::string& seed : chosen->seeds) {
        std::ofstream(corpus / ("seed" + std::to_string(number++)), std::ios::binary) << seed;
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<fuzz::Parser> parsers = fuzz::parsers();
    const auto named = std::ranges::find(parsers, argc > 2 ? argv[1] : "", &fuzz::Parser::name);
    if (named == parsers.end()) {
        if (argc > 1) std::fputs("Name a corpus, after one of these parsers:\n", stderr);
        for (const fuzz::Parser& parser : parsers) std::puts(parser.name.c_str());
        return argc > 1 ? 2 : 0;
    }
    chosen = &*named;
    if (!std::filesystem::is_regular_file(argv[2])) writeSeeds(argv[2]);
    argv[1] = argv[0];
    return LLVMFuzzerRunDriver(&--argc, &++argv, run);
}
