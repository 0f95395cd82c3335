// What the fuzzer and the property tests share: damaging a file, and taking it as far as a user's command would.
#pragma once

#include <filesystem>
#include <random>

#include "io/fuzz/samples.hpp"

namespace lambent::io::fuzz {

// One change. In a GLB file it is mostly to a value in the JSON, and leaves the container whole.
void mutate(Sample& sample, std::mt19937& random);

// Writes the sample into `folder`, loads it, hands it to the library and plays it. False if it is refused; any other
// exception, like any crash, is a fault.
bool try_sample(const Sample& sample, const std::filesystem::path& folder);

}  // namespace lambent::io::fuzz
