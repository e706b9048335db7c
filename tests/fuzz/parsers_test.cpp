#include "tests/fuzz/parsers.hpp"

namespace farshore::fuzz {
namespace {

struct EachParser : testing::TestWithParam<std::size_t> {
    const Parser parser = parsers()[GetParam()];
    test::TempFolder scratch;

    [[nodiscard]] std::string errorIn(const std::string& bytes) const {
        return test::errorOf([&] { parser.read(bytes, scratch); });
    }
};

TEST_P(EachParser, ReadsItsSeeds) {
    for (const std::string& seed : parser.seeds) EXPECT_EQ(errorIn(seed), "no error");
}

TEST_P(EachParser, ReadsOrRefusesASeedThatIsCutShortOrHasAByteChanged) {
    constexpr std::size_t places = 40;
    for (const std::string& seed : parser.seeds) {
        for (std::size_t at = 0; at < seed.size(); at += seed.size() / places + 1) {
            EXPECT_NO_THROW(static_cast<void>(errorIn(seed.substr(0, at)))) << at;
            EXPECT_NO_THROW(static_cast<void>(errorIn(std::string(seed).replace(at, 1, "\xff")))) << at;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, EachParser, testing::Range(0UZ, parsers().size()),
                         [](const auto& row) { return parsers()[row.param].name; });

}  // namespace
}  // namespace farshore::fuzz
