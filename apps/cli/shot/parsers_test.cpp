// Seeded properties of the parsers of flags and options.
#include <gmock/gmock.h>

#include <functional>
#include <glm/geometric.hpp>
#include <random>

#include "cli/shot/values.hpp"
#include "io/registry.hpp"

namespace lambent::cli {
namespace {

TEST(Parsers, WhatIsSpeltReadsBack) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(-1.0, 1.0);
    const auto point = [&](double scale) { return scale * glm::dvec3{unit(random), unit(random), unit(random)}; };
    for (int trial = 0; trial < 500; ++trial) {
        const double scale = std::pow(10.0, 5.0 * unit(random));
        const glm::dvec3 eye = point(std::pow(10.0, 5.0 * unit(random)));
        const LookAt view{eye, eye + point(scale), 90.0 + 80.0 * unit(random)};
        const auto read = std::get<LookAt>(parse_camera(spell(view)));
        EXPECT_LT(glm::distance(read.eye, eye) + glm::distance(read.target, view.target),
                  2e-4 * glm::distance(eye, view.target));
        const ModelDesc model{"a@b, c.glb", point(scale), 180.0 * unit(random)};
        EXPECT_EQ(parse_model(spell(model)).path, model.path);
        EXPECT_LT(glm::distance(parse_model(spell(model)).position, model.position), 1e-13 * scale);
    }
}

TEST(Parsers, AnyTextIsRefusedInOneLineOrGivesFiniteNumbers) {
    const auto length = [](const glm::dvec3& v) { return glm::length(v); };
    const std::function<double(const std::string&)> parsers[] = {
        [](const std::string& text) { return 1.0 / parse_size(text).width + 1.0 / parse_size(text).height; },
        [](const std::string& text) { return parse_time(text).start_s + parse_time(text).end_s.value_or(0.0); },
        [](const std::string& text) { return 1.0 / parse_part(text)[0]; },
        [&](const std::string& text) { return length(parse_sun(text).direction + parse_sun(text).irradiance); },
        [&](const std::string& text) { return length(parse_model(text).position); },
        [&](const std::string& text) {
            const CameraDesc camera = parse_camera(text);
            const auto* view = std::get_if<LookAt>(&camera);
            return view != nullptr ? 1.0 / length(view->eye - view->target) : 0.0;
        }};
    const char* sound[] = {"64x48", "1:2.5", "2/3", "0,-1,0:3,2,1", "a.glb@1,2,3,90", "0,0,1:0,0,0:45"};
    const char* pieces[] = {"",  "0", "-",   "+",     ".",   ",",   ":",  "x",   "/",
                            "@", " ", "e99", "e-320", "nan", "inf", "\n", "\xff"};
    std::mt19937 random(1);
    for (size_t trial = 0; trial < 6000; ++trial) {
        std::string text = sound[trial % 6];
        for (size_t change = 0; change <= trial / 6 % 3; ++change) {
            const size_t place = random() % (text.size() + 1);
            const size_t cut = random() % 2;
            text.replace(place, cut, pieces[random() % std::size(pieces)]);
        }
        try {
            ASSERT_TRUE(std::isfinite(parsers[trial % 6](text))) << text;
        } catch (const io::InputError& error) {
            ASSERT_THAT(error.what(), testing::Not(testing::HasSubstr("\n")));
        }
    }
}

TEST(Parsers, AMistypedOptionSuggestsItsName) {
    lmb::Context context;
    const io::Registry options(context);
    std::mt19937 random(1);
    for (const lmb_option_info& option : options.list()) {
        std::string typed = option.name;
        typed.insert(random() % typed.size(), "q");
        EXPECT_THAT(
            [&] { options.set(typed, "1"); },
            testing::ThrowsMessage<io::InputError>(testing::HasSubstr(fmt::format("did you mean '{}'", option.name))));
    }
    const auto refusal = [&](const char* name, const char* value) {
        EXPECT_EQ(context.set_option(name, value), LMB_ERROR_INVALID);
        return std::string(context.last_error());
    };
    EXPECT_THAT(refusal("lambert", "true"), testing::HasSubstr("did you mean 'material.lambert'"));
    EXPECT_THAT(refusal("method", "feild"), testing::HasSubstr("did you mean 'field'"));
    EXPECT_THAT(refusal("zzzzzzzz", "1"), testing::Not(testing::HasSubstr("did you mean")));
}

}  // namespace
}  // namespace lambent::cli
