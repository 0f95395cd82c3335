// The program's commands. Each prints its results on standard output, and throws io::InputError for bad input.
#pragma once

#include "cli/shot/desc.hpp"

namespace lambent::cli {

struct RenderRequest {
    ShotDesc shot;
    std::filesystem::path output;
    std::optional<std::filesystem::path> stats;
};

struct BenchRequest {
    ShotDesc shot;  // with no scene, the project's courtyard
    bool rays = false;
    bool json = false;
};

struct OptionsRequest {
    SettingsDesc settings;
    bool json = false;
};

void render(const RenderRequest& request);
void benchmark(BenchRequest request);
void list_options(const OptionsRequest& request);
void list_devices();

// Commands that open a window also get the whole command line; see windowed.cpp.
void view(const ShotDesc& desc, const char* const* argv);

}  // namespace lambent::cli
