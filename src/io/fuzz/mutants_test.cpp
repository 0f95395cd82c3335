// No damage to a file ends in anything but a refusal or a scene that the library takes.
#include "io/converter.hpp"
#include "io/fuzz/trial.hpp"
#include "io/gltf/test_file.hpp"

namespace lambent::io::fuzz {
namespace {

using Mutants = InFolder;

TEST_F(Mutants, AreRefusedOrSound) {
    std::mt19937 random(1);
    for (const Sample& sound : sample_files()) {
        ASSERT_TRUE(try_sample(sound, folder_)) << sound.bytes;
        const int trials = needs_conversion("a" + sound.extension) ? 12 : 250;  // each of those starts a program
        int refused = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Sample sample = sound;
            for (int change = 0; change <= trial % 3; ++change) mutate(sample, random);
            refused += try_sample(sample, folder_) ? 0 : 1;
        }
        EXPECT_GT(refused, 0) << sound.extension;
    }
}

// What the fuzzer has found.
using Findings = GltfFile;

TEST_F(Findings, AVrm0IndexBeyondAnInt) {
    set("/extensions/VRM/blendShapeMaster/blendShapeGroups",
        R"([{"name": "a", "binds": [{"mesh": 0, "index": 1e38}]}])");
    EXPECT_THAT(refusal([&] { load(); }), testing::HasSubstr("index must be a whole number"));
}

}  // namespace
}  // namespace lambent::io::fuzz
