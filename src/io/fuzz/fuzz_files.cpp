// The libFuzzer target; scripts/fuzz builds and runs it. An input is a file's extension, a line break, and its bytes.
#include <fmt/core.h>

#include <algorithm>

#include "io/file.hpp"
#include "io/fuzz/trial.hpp"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

using namespace lambent::io;
namespace fs = std::filesystem;

std::string to_input(const fuzz::Sample& sample) {
    return sample.extension + '\n' + sample.bytes;
}

// An unknown extension is taken for glTF, so that it never names another file.
fuzz::Sample from_input(std::string_view input) {
    static const std::vector<fuzz::Sample> samples = fuzz::sample_files();
    const size_t end = input.find('\n');
    const auto known = std::ranges::find(samples, input.substr(0, end), &fuzz::Sample::extension);
    return {known != samples.end() ? known->extension : ".glb", std::string(input.substr(end + 1))};
}

}  // namespace

// The working folder holds the file under trial, and the seeds.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    fs::create_directories("corpus");
    int number = 0;
    for (const fuzz::Sample& sample : fuzz::sample_files()) {
        write_text_file(fmt::format("corpus/sample-{}", number++), to_input(sample));
    }
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
    std::mt19937 random(seed);
    if (random() % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
    fuzz::Sample sample = from_input(as_text({data, size}));
    fuzz::mutate(sample, random);
    const std::string input = to_input(sample).substr(0, max_size);
    std::ranges::copy(input, data);
    return input.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    fuzz::try_sample(from_input(as_text({data, size})), ".");
    return 0;
}
