// Splitting, interrupting and resuming a sequence.
#include <csignal>

#include "cli/program_fixture.hpp"
#include "io/image.hpp"

namespace lambent::cli {
namespace {

using testing::HasSubstr;

class Sequences : public ProgramFixture {
protected:
    Outcome render_small(const std::string& flags) const {
        return succeed("render card.gltf --size 8x6 --method none --camera 0,0,1:0,0,0:30 " + flags);
    }
};

TEST_F(Sequences, PartsAndAResumedRunWriteOnlyTheirFrames) {
    const std::string turn = "--frames 4 --sun 0,0,-1:2,2,2 --sun-end 0,-1.7320508,-1 ";
    render_small(turn + "-o whole%d.pfm");
    render_small(turn + "-o %d.pfm --part 2/2");
    EXPECT_FALSE(std::filesystem::exists(folder / "1.pfm"));
    write("1.pfm", read("whole1.pfm").substr(0, 40));
    write("3.pfm", read("whole0.pfm"));  // shows that it is kept
    render_small(turn + "-o %d.pfm --resume");
    for (const std::string frame : {"0.pfm", "1.pfm", "2.pfm"}) EXPECT_EQ(read(frame), read("whole" + frame));
    EXPECT_EQ(read("3.pfm"), read("whole0.pfm"));
    EXPECT_THAT(render_small(turn + "-o %d.pfm --resume").err, HasSubstr("no frame left"));
    EXPECT_THAT(run("render card.gltf --size 9x9 -o %d.pfm --resume " + turn).err, HasSubstr("is 8x6, not 9x9"));
}

TEST_F(Sequences, AnInterruptedSequenceLeavesOnlyWholeFrames) {
    std::filesystem::create_directory(folder / "out");
    // The shell waits for the third frame, or for the program to fail. `true;` makes $! the program itself.
    const Outcome outcome =
        run("render card.gltf -o out/%d.pfm --size 8x6 --method none --frames 100000 2>log.txt & "
            "while kill -0 $! && ! test -f out/2.pfm; do sleep 0.05; done; kill $!; wait $!",
            "true; ");
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_THAT(read("log.txt"), HasSubstr("--resume"));
    for (const auto& entry : std::filesystem::directory_iterator(folder / "out"))
        EXPECT_EQ(io::read_image(entry).width, 8u);
}

}  // namespace
}  // namespace lambent::cli
