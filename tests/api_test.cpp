// What the C API refuses, and that it works on afterwards.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "io/error.hpp"
#include "rig.hpp"

namespace lambent::test {
namespace {

template <class Call>
void expect_refused(const Call& call, const char* cause) {
    EXPECT_THAT(call, testing::ThrowsMessage<io::InputError>(testing::HasSubstr(cause)));
}

TEST(Options, EachTakesItsDefaultAndItsLimitsAndNothingBeyond) {
    lmb::Context context;
    for (uint32_t i = 0; i < context.option_count(); ++i) {
        auto info = lmb::make<lmb_option_info>();
        ASSERT_EQ(context.get_option(i, info), LMB_OK);
        SCOPED_TRACE(info.name);
        EXPECT_THAT(info.help, testing::EndsWith("."));
        for (const char* choice : std::span(info.choices, info.choice_count)) {
            EXPECT_EQ(context.set_option(info.name, choice), LMB_OK);
        }
        if (info.choice_count == 0) {
            EXPECT_EQ(context.set_option(info.name, fmt::format("{}", info.min).c_str()), LMB_OK);
            EXPECT_EQ(context.set_option(info.name, fmt::format("{}", info.max).c_str()), LMB_OK);
        }
        for (const std::string& bad :
             {fmt::format("{}", info.max + 2), std::string("nan"), std::string("1x"), std::string()}) {
            EXPECT_EQ(context.set_option(info.name, bad.c_str()), LMB_ERROR_INVALID) << bad;
            EXPECT_THAT(context.last_error(), testing::HasSubstr(info.name));
        }
        EXPECT_EQ(context.set_option(info.name, info.default_value), LMB_OK);
    }
}

TEST(Api, NullsAndWrongSizesAreErrors) {
    lmb::Context context;
    EXPECT_EQ(lmb_set_option(nullptr, "method", "none"), LMB_ERROR_INVALID);
    EXPECT_EQ(lmb_set_option(context.get(), nullptr, "none"), LMB_ERROR_INVALID);
    EXPECT_EQ(lmb_add_mesh(context.get(), nullptr, nullptr), LMB_ERROR_INVALID);
    EXPECT_EQ(context.set_sky({}), LMB_ERROR_INVALID);
    EXPECT_THAT(context.last_error(), testing::HasSubstr("struct_size"));
    EXPECT_EQ(context.frames_finished(), LMB_ERROR_INVALID);
    EXPECT_THAT(context.last_error(), testing::HasSubstr("lmb_attach_device"));
}

TEST(Api, RefusedInputLeavesThePictureAsItWas) {
    Rig rig({4, 4});
    rig.set("method", "none");
    const lmb_instance ground = rig.add(Shape().ground(4), lambertian(0.5f));
    const lmb_light light = rig.light(sun({0, -1, 0}, 2.0f));

    Shape stray = Shape().ground(1);
    stray.indices[2] = 4;
    expect_refused([&] { rig.mesh(stray, lambertian(0.5f), "stray"); }, "mesh 'stray': index 4");
    expect_refused([&] { rig.mesh(Shape().ground(NAN), lambertian(0.5f)); }, "positions");
    expect_refused([&] { rig.mesh(Shape().ground(1), lambertian(1.5f)); }, "base colour");
    expect_refused([&] { rig.place(9); }, "no mesh 9");
    expect_refused([&] { rig.move(ground, dmat4(NAN)); }, "NaN");
    dmat4 row_major = identity;
    row_major[0][3] = 2.0;
    expect_refused([&] { rig.move(ground, row_major); }, "column-major");
    expect_refused([&] { rig.change(light, sun({0, 0, 0}, 1.0f)); }, "direction");
    expect_refused([&] { rig.change(light, lamp({0, NAN, 0}, 1.0f)); }, "position");
    expect_refused([&] { rig.sky(-1.0f); }, "sky");
    expect_refused([&] { rig.texture({0, 1}, {0}, true); }, "0x1");
    expect_refused([&] { rig.draw(lmb_camera{}); }, "camera");
    expect_refused([&] { rig.draw(look_down(1.0), 1, 0.0f); }, "delta_time");
    EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-4);

    // This one is found only part of the way through a frame.
    rig.move(ground, glm::scale(identity, dvec3(9e11)));
    expect_refused([&] { rig.draw(look_down(1.0)); }, "from the camera");
    rig.move(ground, identity);
    EXPECT_CLOSE(rig.draw(look_down(1.0)).mean(), 1.0 / pi, 1e-4);
}

}  // namespace
}  // namespace lambent::test
