// The editor's history and brushes, then the 2D commands and the editor as a user meets them.
#include <random>

#include "paint/brushes.hpp"
#include "shell/window_fixture.hpp"

namespace lambent::paint {
namespace {

using glm::ivec2;
using testing::HasSubstr;

const Cell wall = cell_of({Material::wall});

std::vector<Cell> cells_of(const Document& document) {
    const ivec2 size = document.scene().size;
    std::vector<Cell> cells(size_t{1} * size.x * size.y);
    for (int i = 0; i < size.x * size.y; ++i) cells[i] = document.at({i % size.x, i / size.x});
    return cells;
}

TEST(Document, UndoAndRedoRetraceEveryState) {
    std::mt19937 random(5);
    const auto anywhere = [&] { return ivec2(random() % 30, random() % 24) - 5; };
    Document document({.size = {20, 14}});
    std::vector<std::vector<Cell>> states{cells_of(document)};
    for (int step = 0; step < 30; ++step) {
        for (int piece = 0; piece < 3; ++piece) {
            const Cell cell =
                cell_of({static_cast<Material>(random() % 4), glm::vec3(0.03f * static_cast<float>(step))});
            draw_line(document, anywhere(), {9, 7}, 1 + static_cast<int>(random() % 5), cell);
        }
        document.commit();
        states.push_back(cells_of(document));
        draw_rectangle(document, anywhere(), anywhere(), wall);
        document.discard_draft();
    }
    for (size_t i = states.size() - 1; i > 0; --i) {
        ASSERT_TRUE(cells_of(document) == states[i]) << i;
        ASSERT_TRUE(document.unsaved() && document.undo());
    }
    EXPECT_FALSE(document.unsaved() || document.undo());
    for (size_t i = 1; i < states.size(); ++i) ASSERT_TRUE(document.redo() && cells_of(document) == states[i]) << i;
    EXPECT_FALSE(document.redo());
}

TEST(Document, ReportsJustTheChangedBox) {
    Document document({.size = {20, 14}});
    draw_rectangle(document, {25, 3}, {17, 5}, wall);
    const Box dirty = document.take_dirty();
    EXPECT_EQ(dirty.low, ivec2(17, 3));
    EXPECT_EQ(dirty.high, ivec2(20, 6));
    EXPECT_TRUE(document.take_dirty().empty() && document.scene().fog.empty());
}

TEST(Brushes, AThinLineHasNoGap) {
    for (int end = 0; end < 16; ++end) {
        Document document({.size = {16, 16}});
        draw_line(document, {0, 3}, {15, end}, 1, wall);
        // Flooding from the top row, side to side, must not reach the bottom one.
        for (std::vector<ivec2> open{{7, 0}}; !open.empty();) {
            const ivec2 pixel = open.back();
            open.pop_back();
            if (pixel != glm::clamp(pixel, 0, 15) || document.at(pixel) == wall) continue;
            ASSERT_NE(pixel, ivec2(7, 15)) << end;
            document.set(pixel, wall);
            for (const ivec2 side : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)})
                open.push_back(pixel + side);
        }
    }
}

using Program2d = cli::ProgramFixture;

TEST_F(Program2d, RescuesASceneWithoutReplacingAnything) {
    Document document({.size = {20, 14}});
    draw_rectangle(document, {2, 3}, {7, 5}, wall);
    const std::filesystem::path unwritable = folder / "card.bin";
    EXPECT_FALSE(document.rescue({unwritable}));
    EXPECT_EQ(document.rescue({unwritable, folder}), folder / "lambent-rescued-001");
    EXPECT_EQ(document.rescue({folder}), folder / "lambent-rescued-002");
    EXPECT_TRUE(cells_of(Document(io::read_scene2d({folder / "lambent-rescued-002"}))) == cells_of(document));
}

TEST_F(Program2d, RendersAndExplains) {
    succeed(
        "render2d --solid scenes/2d/disc/solid.png --size 40x30 --sky 1,2,3 --view 1.5,0:20x10 --view-end 3,2 --frames "
        "2 -o f%d.pfm --stats stats.json");
    const io::Image picture = io::read_image(folder / "f1.pfm");
    EXPECT_EQ(picture.width, 20u);
    EXPECT_NEAR(picture.rgb[2], 3.0f, 0.15f);  // the black disc hides a little of the sky
    EXPECT_THAT(read("stats.json"), HasSubstr("holographic/"));

    const std::string told = succeed("explain scenes/2d/disc --size 64x64 --pixel 5,32 --json -o rays.png").out;
    EXPECT_THAT(told, HasSubstr("\"method\": \"holographic\""));
    EXPECT_THAT(told, HasSubstr("\"transmittance\""));
}

TEST_F(Program2d, RefusesBadInputWithItsCause) {
    io::write_image(folder / "nan.exr", {2, 1, {0, 0, 0, 1, NAN, 1}});
    io::write_image(folder / "negative.exr", {2, 1, {-2, 0, 0, 1, 1, 1}});
    for (const auto& [arguments, cause] :
         {std::pair("render2d -o x.png", "a scene is required"),
          {"render2d nowhere -o x.png", "no such folder"},
          {"render2d --emission nan.exr --size 1x1 -o x.png", "pixel 1,0 is NaN"},
          {"render2d --emission negative.exr -o x.png", "pixel 0,0 is -2"},
          {"render2d scenes/2d/disc --solid scenes/2d/dungeon/solid.png -o x.png", "the same size"},
          {"render2d scenes/2d/disc --size 5000x10 -o x.png", "4096"},
          {"render2d scenes/2d/disc --view 250,0:10x10 -o x.png", "the view reaches"},
          {"render2d scenes/2d/disc --method field -o x.png", "holographic, cascades"},
          {"render2d scenes/2d/disc --lamp 1,2:-1,0,0 -o x.png", "intensity"},
          {"explain scenes/2d/disc --pixel 256,0", "outside"},
          {"paint --emission nan.exr", "NaN"}}) {
        const cli::Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

class EditorWindow : public shell::WindowFixture {
protected:
    // In a window of 600x294, a scene of 60x60 is shown four times its size, from this place on.
    static std::string move_to(ivec2 pixel) {
        return fmt::format("mousemove {} {} ", 2 + 4 * pixel.x, 25 + 4 * pixel.y);
    }
    void drag(ivec2 from, ivec2 to) const { xdotool(move_to(from) + "mousedown 1 " + move_to(to) + "mouseup 1"); }

    io::Scene2d scene_in(const char* name) const { return io::read_scene2d({folder / name}); }
};

TEST_F(EditorWindow, RehearsesAStroke) {
    start("bench paint --only brush --only small >times.txt");
    EXPECT_EQ(await_exit(), 0) << read("log.txt");
    EXPECT_THAT(read("times.txt"), testing::ContainsRegex("finish_s\nbrush +small( +[0-9.]+){3}\n$"));
}

TEST_F(EditorWindow, PaintsUndoesSavesAndReopens) {
    start("paint art --size 60x60");
    resize(600, 294);
    xdotool("key End c r 1");
    drag({5, 6}, {9, 8});
    xdotool("key 2");
    drag({30, 0}, {31, 59});
    drag({40, 40}, {50, 50});
    xdotool("key ctrl+z ctrl+z ctrl+y ctrl+s");
    EXPECT_EQ(await("saved "), "art");

    Document expected({.size = {60, 60}});
    draw_rectangle(expected, {5, 6}, {9, 8}, cell_of({Material::light, {1.0f, 0.8f, 0.55f}, 4.0f}));
    draw_rectangle(expected, {30, 0}, {31, 59}, cell_of({Material::wall, glm::vec3(0.7f)}));
    const auto saved_in = [&](const char* name) { return cells_of(Document(scene_in(name))); };
    EXPECT_TRUE(saved_in("art") == cells_of(expected));

    drag({20, 20}, {25, 25});
    enter("open art");
    await("unsaved work");
    xdotool("key End d End");
    await("opened art");
    enter("save copy");
    await("saved copy");
    EXPECT_TRUE(saved_in("copy") == cells_of(expected));
    enter("export light.pfm");
    await("exported");
    const io::Image light = io::read_image(folder / "light.pfm");
    EXPECT_GT(light.rgb[size_t{3} * (30 * 60 + 20)], 0.01f);
    EXPECT_EQ(light.rgb[size_t{3} * (30 * 60 + 40)], 0.0f);

    drag({20, 20}, {25, 25});
    xdotool("key ctrl+q");
    await("unsaved work");
    xdotool("key End c End ctrl+q");
    await("unsaved work");
    xdotool("key End s");
    EXPECT_EQ(await_exit(), 0);
    EXPECT_FALSE(saved_in("copy") == cells_of(expected));
}

TEST_F(EditorWindow, AsksBeforeReplacingAnotherScene) {
    io::write_scene2d(folder / "other", {.size = {9, 9}});
    start("paint art --size 60x60");
    enter("save other");
    await("other holds another scene");
    xdotool("key End c End ctrl+s");
    EXPECT_EQ(await("saved "), "art");
    EXPECT_EQ(scene_in("other").size, ivec2(9));
    enter("save ./art/");
    await("saved ./art/");
    enter("save other");
    xdotool("key End r End");
    await("saved other");
    EXPECT_EQ(scene_in("other").size, ivec2(60));
}

TEST_F(EditorWindow, AsksBeforeReplacingTheOriginalOfAResampledScene) {
    io::write_scene2d(folder / "art", {.size = {90, 90}});
    start("paint art --size 60x60");
    xdotool("key End ctrl+s");
    await("at another size");
    xdotool("key End c End ctrl+q");
    await("unsaved work");
    xdotool("key End s");
    await("at another size");
    EXPECT_EQ(scene_in("art").size, ivec2(90));
    xdotool("key End r");
    EXPECT_EQ(await_exit(), 0);
    EXPECT_EQ(scene_in("art").size, ivec2(60));
}

TEST_F(EditorWindow, CountsAnImageFromAFlagAsUnsaved) {
    start("paint art --solid scenes/2d/disc/solid.png");
    xdotool("key End ctrl+q");
    await("unsaved work");
    xdotool("key End s");
    EXPECT_EQ(await_exit(), 0);
    EXPECT_FALSE(scene_in("art").solid.empty());
}

// The picture's area is 1,000 wide, and 1,800 * (1,000 / 1,800) rounds to more. The validation layer is the judge.
TEST_F(EditorWindow, KeepsAShrunkPictureInsideTheWindow) {
    start("paint --size 1800x4");
    enter("quit");
    EXPECT_EQ(await_exit(), 0) << read("log.txt");
}

// AZERTY has Z where a US keyboard has W, and A where it has Q.
TEST_F(EditorWindow, ShortcutsFollowTheKeyboardLayout) {
    start("paint art --size 60x60", "fr");
    xdotool("key End ctrl+a End ctrl+z");
    await("nothing to undo");
    xdotool("key End ctrl+q");
    EXPECT_EQ(await_exit(), 0);
}

TEST_F(EditorWindow, ABrushFollowsEveryMoveOfTheMouse) {
    start("paint art --size 60x60");
    resize(600, 294);
    xdotool("key End 2");
    xdotool(move_to({5, 5}) + "mousedown 1 " + move_to({50, 5}) + move_to({50, 50}) + move_to({5, 50}) +
            "mouseup 1 key ctrl+s");
    await("saved art");
    const Document saved(scene_in("art"));
    for (const ivec2 side : {ivec2(27, 5), ivec2(50, 27), ivec2(27, 50)}) EXPECT_EQ(saved.at(side).solid.a, 255);
    EXPECT_EQ(saved.at({5, 27}).solid.a, 0);
}

TEST_F(EditorWindow, KeepsATypedValueWhenAStrokeBegins) {
    start("paint art --size 60x60");
    resize(600, 400);
    constexpr std::string_view to_red_of_sky = "mousemove 425 277";
    xdotool(fmt::format("key End l {} keydown ctrl click 1 keyup ctrl key End End ctrl+a 7 End", to_red_of_sky));
    drag({20, 20}, {40, 40});
    xdotool("key End ctrl+s");
    await("saved art");
    EXPECT_EQ(scene_in("art").lighting.sky.radiance[0], 7.0f);
}

}  // namespace
}  // namespace lambent::paint
