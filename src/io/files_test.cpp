// Whole files, pictures and config files.
#include <glm/vec3.hpp>

#include "io/config.hpp"
#include "io/image_codecs.hpp"
#include "io/test_support.hpp"

namespace lambent::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

using Files = InFolder;
using Pictures = InFolder;
using Config = InFolder;

Image random_image(std::mt19937& random) {
    std::uniform_int_distribution<uint32_t> side(1, 40);
    Image image{side(random), side(random), {}};
    image.rgb.resize(size_t{3} * image.width * image.height);
    for (float& value : image.rgb) value = std::exp(std::uniform_real_distribution(-30.0f, 30.0f)(random));
    return image;
}

// 8x1, run-length coded: every pixel is (128, 64, 32) / 256 times 2^(129 - 128).
const std::string small_hdr =
    "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x81"s;

TEST_F(Files, WritingReplacesAndLeavesNothingElse) {
    const fs::path path = write("a.txt", "a long first text");
    check_writable(path);
    check_writable(folder_ / "b.txt");
    EXPECT_EQ(as_text(read_file(path)), "a long first text");
    write("a.txt", "");
    EXPECT_TRUE(read_file(path).empty());
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

TEST_F(Files, WritingNeverTouchesTheOldContent) {
    fs::create_hard_link(write("a.txt", "old"), folder_ / "same.txt");
    write("a.txt", "new");
    EXPECT_EQ(as_text(read_file(folder_ / "same.txt")), "old");
}

TEST_F(Files, WritingFollowsALink) {
    fs::create_symlink(write("a.txt", "old"), folder_ / "link.txt");
    EXPECT_TRUE(fs::is_symlink(write("link.txt", "new")));
    EXPECT_EQ(as_text(read_file(folder_ / "a.txt")), "new");
}

TEST_F(Files, RefusalsNameThePathAndTheCause) {
    EXPECT_EQ(refusal([&] { read_file(folder_ / "a\nb"); }), (folder_ / "a b: no such file").string());
    EXPECT_THAT(refusal([&] { read_file(folder_); }), HasSubstr("is a folder"));
    EXPECT_THAT(refusal([&] { check_writable(folder_); }), HasSubstr("is a folder"));
    EXPECT_THAT(refusal([&] { check_writable(folder_ / "no/a.png"); }), HasSubstr("there is no folder"));
    EXPECT_THAT(refusal([&] { check_writable(""); }), HasSubstr("does not name a file"));
    fs::resize_file(write("huge", ""), max_file_bytes + 1);
    EXPECT_THAT(refusal([&] { read_file(folder_ / "huge"); }), HasSubstr("the limit is"));
}

TEST_F(Pictures, LinearFormatsKeepEveryBit) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const Image image = random_image(random);
        const fs::path path = folder_ / (trial % 2 == 0 ? "a.EXR" : "a.pfm");
        write_image(path, image);
        const Image read = read_image(path);
        ASSERT_EQ(read.width, image.width) << trial;
        ASSERT_EQ(read.rgb, image.rgb) << trial;
    }
}

TEST_F(Pictures, PfmRunsFromTheBottomInEitherByteOrder) {
    EXPECT_THAT(read_image(write("a.pfm", "Pf\n1 2\n1.0\n\x3f\x80\0\0\x40\0\0\0"s)).rgb, ElementsAre(2, 2, 2, 1, 1, 1));
    EXPECT_THAT(read_image(write("a.pfm", "Pf\n1 2\n-1\n\0\0\x80\x3f\0\0\0\x40"s)).rgb, ElementsAre(2, 2, 2, 1, 1, 1));
}

TEST_F(Pictures, ReadsRadianceFiles) {
    const Image image = read_image(write("a.hdr", small_hdr));
    ASSERT_EQ(image.rgb.size(), 24u);
    EXPECT_THAT(std::vector(image.rgb.end() - 3, image.rgb.end()), ElementsAre(1.0f, 0.5f, 0.25f));
}

TEST_F(Pictures, ReadsAnotherProgramsHalfFloats) {
    EXPECT_THAT(read_image(LAMBENT_SCENES "/furnace.exr").rgb,
                testing::AllOf(testing::SizeIs(3 * 320 * 180), testing::Each(1.0f)));
}

TEST_F(Pictures, TwoFormatsOfOneSkyAgree) {
    const fs::path skies = LAMBENT_MODELS "/environments";
    if (!fs::exists(skies)) GTEST_SKIP() << "no " << skies;
    const auto upper_mean = [](const Image& image) {
        glm::dvec3 sum(0.0);
        for (size_t i = 0; i < image.rgb.size() / 2; ++i) sum[static_cast<int>(i % 3)] += image.rgb[i];
        return sum / static_cast<double>(image.rgb.size());
    };
    const glm::dvec3 ratio = upper_mean(read_image(skies / "aristea_wreck_puresky_1k.hdr")) /
                             upper_mean(read_image(skies / "aristea_wreck_puresky_512.exr"));
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(ratio[i], 1.0, 0.01);
}

TEST_F(Pictures, PngKeepsAlpha) {
    write_png(folder_ / "a.png", {1, 2, {1, 2, 3, 4, 5, 6, 7, 8}});
    const Image8 image = decode_image8(read_file(folder_ / "a.png"));
    EXPECT_EQ(image.height, 2u);
    EXPECT_THAT(image.rgba, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
}

TEST_F(Pictures, EveryTruncationIsRefused) {
    const auto expect_refusals = [](const Bytes& bytes, size_t needed, const auto& decode) {
        for (size_t size = 0; size < needed; ++size) {
            const Bytes start(bytes.data(), bytes.data() + size);
            EXPECT_NE(refusal([&] { decode(start); }), "accepted") << size << " of " << bytes.size();
        }
    };
    const Image image{2, 20, std::vector(120, 0.5f)};
    expect_refusals(encode_pfm(image), encode_pfm(image).size(), decode_pfm);
    expect_refusals(encode_exr(image), encode_exr(image).size(), decode_exr);
    expect_refusals({small_hdr.begin(), small_hdr.end()}, small_hdr.size(), decode_hdr);
    const Bytes png = encode_png({2, 2, Bytes(16, 7)});
    expect_refusals(png, png.size() - 4, decode_image8);  // the last checksum is not read
}

TEST_F(Pictures, RefusesSizesAndFormats) {
    EXPECT_THAT(refusal([&] { read_image(write("a.pfm", "PF\n99999 1\n-1\n")); }), HasSubstr("a.pfm: it is 99999x1"));
    EXPECT_THAT(refusal([&] { read_image(write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 99999\n")); }),
                HasSubstr("99999x1"));
    EXPECT_THAT(refusal([] { decode_exr(encode_exr({20000, 1, std::vector(60000, 0.0f)})); }), HasSubstr("20000x1"));
    EXPECT_THAT(refusal([] { decode_image8(encode_png({17000, 1, Bytes(68000)})); }), HasSubstr("17000x1"));
    EXPECT_THAT(refusal([&] { read_image(write("a.tif", "")); }), HasSubstr("unknown picture format"));
    EXPECT_THAT(refusal([&] { check_image_output(folder_ / "a.jpg"); }), HasSubstr(".png, .exr or .pfm"));
    EXPECT_EQ(check_image_output(folder_ / "A.PNG"), ImageFormat::png);
}

TEST_F(Config, KeepsTheWrittenOrderAsWindowsSavesIt) {
    const fs::path path =
        write("a.toml", "\xef\xbb\xbfz = \"one\"\r\n[field]\r\nrays = 1_024\r\nb.c = 0.1\r\na = true\r\n");
    EXPECT_THAT(read_config(path), ElementsAre(Setting{"z", "one"}, Setting{"field.rays", "1024"},
                                               Setting{"field.b.c", "0.1"}, Setting{"field.a", "true"}));
}

TEST_F(Config, RefusalsGiveTheLine) {
    EXPECT_THAT(refusal([&] { read_config(write("a.toml", "a = 1\nb = [1]")); }),
                HasSubstr("a.toml: line 2: b must be"));
    EXPECT_THAT(refusal([&] { read_config(write("a.toml", "\n\nb = ")); }), HasSubstr("a.toml: line 3: "));
    EXPECT_THAT(refusal([&] { read_config(write("a.toml", "\xff\xfez")); }), HasSubstr("save it as UTF-8"));
}

}  // namespace
}  // namespace lambent::io
