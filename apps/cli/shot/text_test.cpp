// The text that the command line reads and writes.
#include <gmock/gmock.h>

#include "cli/shot/picture_files.hpp"
#include "cli/shot/terminal.hpp"
#include "cli/shot/values.hpp"
#include "io/error.hpp"

namespace lambent::cli {
namespace {

using glm::dvec3;
using std::filesystem::path;
using testing::FieldsAre;

template <class Parse>
void expect_refused(Parse parse, std::initializer_list<const char*> texts) {
    for (const char* text : texts) EXPECT_THROW(parse(text), io::InputError) << text;
}

TEST(Values, Size) {
    EXPECT_THAT(parse_size("1920x1080"), FieldsAre(1920u, 1080u));
    EXPECT_THAT(parse_size("1x8192"), FieldsAre(1u, 8192u));
    expect_refused(parse_size, {"", "640", "640x", "0x4", "-4x4", "4x8193", "4.5x4", "4x4x4", "4294967297x4"});
}

TEST(Values, Time) {
    EXPECT_THAT(parse_time("1.5"), FieldsAre(1.5, std::nullopt));
    EXPECT_THAT(parse_time("+2:-1e-1"), FieldsAre(2.0, -0.1));
    expect_refused(parse_time, {"", "1:", "1:2:3", "nan", "inf", "1e999", "1s"});
}

TEST(Values, Camera) {
    EXPECT_THAT(std::get<LookAt>(parse_camera("-11,2,-.5:0, 2, 1:60")),
                FieldsAre(dvec3(-11, 2, -0.5), dvec3(0, 2, 1), 60.0));
    EXPECT_EQ(std::get<LookAt>(parse_camera("0,0,1:0,0,0")).fov_y_degrees, 50.0);
    for (const char* name : {"Camera.001", "2", "rig:left, wide"}) {
        EXPECT_EQ(std::get<std::string>(parse_camera(name)), name);
    }
    expect_refused(parse_camera,
                   {"", "1,2,3", "1,2:3,4", "1,2,3:1,2,3", "0,0,1:0,0,0:0", "0,0,1:0,0,0:180", "0,0,nan:0,0,0"});
}

TEST(Values, Sun) {
    EXPECT_THAT(parse_sun("0,-2,0:3,2,1"), FieldsAre(dvec3(0, -1, 0), dvec3(3, 2, 1)));
    expect_refused(parse_sun, {"0,-1,0", "0,0,0:1,1,1", "0,-1,0:1,1", "0,-1,0:1,-1,1"});
}

TEST(Values, Sky) {
    EXPECT_EQ(std::get<dvec3>(parse_sky("0.5,1,1.25")), dvec3(0.5, 1, 1.25));
    EXPECT_EQ(std::get<path>(parse_sky("skies/1,2,3.HDR")), "skies/1,2,3.HDR");
    expect_refused(parse_sky, {"", "0.5", "blue", "1,1,-1"});
}

TEST(Values, Model) {
    EXPECT_THAT(parse_model("chair@2x.glb"), FieldsAre("chair@2x.glb", dvec3(0), 0.0));
    EXPECT_THAT(parse_model("chair@2x.glb@1,0,-3"), FieldsAre("chair@2x.glb", dvec3(1, 0, -3), 0.0));
    EXPECT_THAT(parse_model("chair.glb@1,0,2.5,-90"), FieldsAre("chair.glb", dvec3(1, 0, 2.5), -90.0));
    expect_refused(parse_model, {"chair.glb@", "chair.glb@1,2", "chair.glb@1,2,3,4,5", "chair.glb@1,2,z"});
}

TEST(Values, Setting) {
    EXPECT_THAT(parse_setting("material.lambert=true"), FieldsAre("material.lambert", "true"));
    EXPECT_THAT(parse_setting("toon.material.a=b.rimWidth=1"), FieldsAre("toon.material.a=b.rimWidth", "1"));
    expect_refused(parse_setting, {"", "method", "a=b=c"});
}

TEST(FramePath, NumbersOnlyTheFileName) {
    EXPECT_EQ(frame_path("out/%04d.png", 7), "out/0007.png");
    EXPECT_EQ(frame_path("a%02d.exr", 123), "a123.exr");
    EXPECT_EQ(frame_path("a-%d.png", 0), "a-0.png");
    EXPECT_EQ(frame_path("%04d/100%s%n.png", 7), "%04d/100%s%n.png");
}

TEST(ProgressLine, EstimatesWhatIsLeft) {
    EXPECT_EQ(progress_line("rendering", 0.25f, 21.0), "rendering [#####---------------]  25%  1:03 left");
    EXPECT_EQ(progress_line("rendering", 0.0f, 21.0), "rendering [--------------------]   0%");
}

}  // namespace
}  // namespace lambent::cli
