// The viewer as a user meets it.
#include "shell/window_fixture.hpp"

namespace lambent::view {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr int menu_height = 23;

class ViewerWindow : public shell::WindowFixture {
protected:
    // Moves the mouse to a pixel of the picture.
    void point_at(int x, int y) const { xdotool(fmt::format("mousemove {} {}", x, y + menu_height)); }

    std::string copied_command() {
        xdotool("key ctrl+c");
        return await("copied ");
    }

    std::vector<uint8_t> exported(const std::string& name) {
        enter("export " + name);
        await("saved " + name);
        return read_png(name).rgba;
    }
};

TEST_F(ViewerWindow, PlaysSelectsAndEdits) {
    start("view scenes/door.glb --size 480x240 --set aov=albedo");
    enter("time 1.5");
    EXPECT_THAT(copied_command(), HasSubstr("--time=1.5"));
    enter("move 1,0,0");
    await("nothing is selected");

    point_at(80, 50);
    xdotool("keydown ctrl click 1 sleep 0.5 keyup ctrl");
    await("selected ");
    const auto before = exported("before.png");
    enter("color 1,0,0");
    const auto painted = exported("painted.png");
    enter("move 0,100,0");
    EXPECT_FALSE(before == painted || painted == exported("moved.png"));
    enter("color 2,0,0");
    await("base colour must be 0 to 1");

    enter("toon Nothing.rimWidth=1");
    await("no material is named 'Nothing'");
    enter("toon *.rimWidth=0.25");
    EXPECT_THAT(copied_command(), HasSubstr("toon.material.*.rimWidth=0.25"));
}

TEST_F(ViewerWindow, MakesFacesAndKeepsEdits) {
    start("view scenes/ember.vrm --size 480x240 --method none --aov albedo --camera 0,1.05,0.7:0,1.05,0");
    const auto green_pixels = [&](const std::string& name) {
        const std::vector<uint8_t> rgba = exported(name);
        size_t count = 0;
        for (size_t i = 0; i < rgba.size(); i += 4) count += rgba[i] < 32 && rgba[i + 1] > 128;
        return count;
    };
    EXPECT_EQ(green_pixels("plain.png"), 0u);
    enter("select Head");
    enter("color 0,1,0");
    enter("expression happy");
    EXPECT_GT(green_pixels("painted.png"), 500u);

    enter("aov normal");  // which is not anti-aliased, and so is the same on every frame
    const auto happy = exported("happy.png");
    enter("expression");
    EXPECT_FALSE(exported("neutral.png") == happy);
    enter("expression happy");
    EXPECT_TRUE(exported("again.png") == happy);
    enter("expression cross");
    await("there is no expression 'cross'");

    const auto has_rim = [&](const std::string& name) {
        return std::ranges::any_of(exported(name), [](uint8_t value) { return value > 8 && value < 255; });
    };
    enter("aov rim");
    enter("toon *.rimIntensity=0");
    await("toon.material.*.rimIntensity = 0");
    EXPECT_FALSE(has_rim("overridden.png"));
    enter("toon *.rimIntensity=");
    EXPECT_TRUE(has_rim("undone.png"));
}

TEST_F(ViewerWindow, ChoosesOptionsForEachSceneAndKeepsTheUsers) {
    start("view card.gltf --size 480x240 --aov albedo --pose rest --max-decoded 2");
    EXPECT_THAT(copied_command(), HasSubstr("exposure.auto=false"));
    enter("open scenes/cornell.glb");
    EXPECT_THAT(copied_command(),
                testing::AllOf(HasSubstr("--max-decoded=2 --pose=rest"), testing::Not(HasSubstr("exposure.auto"))));
    enter("open card.gltf");
    EXPECT_THAT(copied_command(), HasSubstr("exposure.auto=false"));
    enter("exposure.auto true");
    enter("open card.gltf");
    EXPECT_THAT(copied_command(), HasSubstr("exposure.auto=true"));
}

TEST_F(ViewerWindow, TimesAGivenScene) {
    start("view --size 64x64");  // for its X server
    const cli::Outcome outcome =
        run("bench view card.gltf --size 400x120 --aov albedo --only orbit", "DISPLAY=:$(cat display.txt)");
    EXPECT_THAT(outcome.out, testing::ContainsRegex("\norbit +scene ")) << outcome.err;
}

TEST_F(ViewerWindow, FollowsMouseKeysAndConsole) {
    start("view scenes/cornell.glb --size 480x240 --set field.rays=1024");

    point_at(80, 50);  // above where the console opens
    xdotool("key i");
    enter("explain");
    EXPECT_EQ(await("explaining "), "80,50");

    point_at(70, 90);
    xdotool("click 1");
    EXPECT_EQ(await("pinned "), "70,90");
    point_at(20, 20);
    enter("explain");
    EXPECT_EQ(await("explaining "), "70,90");
    enter("pin 5000,3");
    await("outside the picture");
    xdotool("key i");

    xdotool("key grave End End");
    type("aov alb");
    xdotool("key Tab Return End Escape End");
    EXPECT_EQ(await("lambent: aov = "), "albedo");
    enter("field.rays lots");
    EXPECT_THAT(await("field.rays is 'lots'"), HasSubstr("whole number"));
    write("broken.glb", "glTF, but not for long");
    enter("open broken.glb");
    await("lambent: broken.glb: ");

    const std::string before = copied_command();
    EXPECT_THAT(before, HasSubstr("cornell.glb --size=160x186 --set="));
    xdotool("mousedown 1 mousemove 40 50 mousemove 60 50 mouseup 1");
    EXPECT_THAT(copied_command(), HasSubstr("--camera="));
    xdotool("key Home");
    EXPECT_EQ(copied_command(), before);
    xdotool("key w");
    EXPECT_THAT(copied_command(), HasSubstr("--camera="));

    resize(520, 200);
    xdotool("key End F12");
    EXPECT_EQ(await("saved "), "lambent-001.png");
    const io::Image8 screenshot = read_png("lambent-001.png");
    EXPECT_EQ(screenshot.width, 520u);
    EXPECT_EQ(screenshot.height, 200u);

    enter("save mine.toml");
    await("saved mine.toml");
    EXPECT_THAT(succeed("options --config mine.toml").out, HasSubstr("aov = albedo"));

    xdotool("key ctrl+q");
    EXPECT_EQ(await_exit(), 0) << read("log.txt");
}

TEST_F(ViewerWindow, CopiesACommandThatDrawsTheSamePicture) {
    const std::string name = "it's $(a) `card`; #1.gltf";
    std::filesystem::copy_file(folder / "card.gltf", folder / name);
    start("view --size 240x160 --aov normal");
    xdotool("key h ctrl+o End End");
    type(name);
    xdotool("key Return End Escape End");
    await("opened ");
    point_at(100, 50);
    xdotool("click 5 click 5 mousedown 1 mousemove 110 80 mousemove 120 80 mouseup 1 key ctrl+e");
    const io::Image8 shown = read_png(await("saved "));

    copied_command();
    const std::string command = clipboard();
    ASSERT_THAT(command, StartsWith("lambent render "));
    succeed(command.substr(command.find("render")));
    const io::Image8 rendered = read_png("view.png");
    ASSERT_EQ(rendered.rgba.size(), shown.rgba.size());
    size_t covered = 0;
    size_t different = 0;
    for (size_t blue = 2; blue < shown.rgba.size(); blue += 4) {
        covered += shown.rgba[blue] != shown.rgba[2];
        different += shown.rgba[blue] != rendered.rgba[blue];
    }
    EXPECT_GT(covered, 500u);
    EXPECT_LT(different, 5u);

    enter("quit");
    EXPECT_EQ(await_exit(), 0) << read("log.txt");
}

TEST_F(ViewerWindow, SaysWhatIsWrongWithNoDisplay) {
    const char* headless = "env -u DISPLAY -u WAYLAND_DISPLAY";
    const cli::Outcome blind = run("view card.gltf", headless);
    EXPECT_EQ(blind.status, 1);
    EXPECT_THAT(blind.err, HasSubstr("needs a display"));
    EXPECT_EQ(run("view missing.glb", headless).status, 2);
    // With this variable the loader lists the program's libraries.
    const std::string libraries = run("", "LD_TRACE_LOADED_OBJECTS=1").out;
    EXPECT_THAT(libraries, HasSubstr("libvulkan"));
    EXPECT_THAT(libraries, testing::Not(testing::ContainsRegex("glfw|X11")));
}

}  // namespace
}  // namespace lambent::view
