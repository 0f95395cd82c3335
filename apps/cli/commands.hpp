// The program's commands. Each prints its results on standard output, and throws io::InputError for bad input.
#pragma once

#include <array>

#include "bench/features.hpp"
#include "cli/shot/sequence.hpp"
#include "cli/shot/shot2d.hpp"

namespace lambent::cli {

struct RenderRequest {
    ShotDesc shot;
    SequenceDesc sequence;
    std::filesystem::path output;
    std::optional<std::filesystem::path> stats;
};

struct Render2dRequest {
    Shot2dDesc shot;
    std::filesystem::path output;
    std::optional<std::filesystem::path> stats;
};

struct BenchRequest {
    ShotDesc shot;  // with no scene, the project's courtyard
    bool rays = false;
    bool motion = false;
    bool load = false;
    bool json = false;
};

struct InspectionRequest {
    ShotDesc shot;
    std::optional<std::filesystem::path> output;
    bool json = false;
};

struct ExplainRequest {
    InspectionRequest inspection;
    std::array<uint32_t, 2> pixel{};
};

struct AuditRequest {
    InspectionRequest inspection;
    std::optional<double> threshold;
    std::vector<std::string> shot_words;  // the part of the command line that describes the shot
};

struct CompareRequest {
    ShotDesc shot;
    std::optional<uint32_t> samples;  // of the reference
    std::vector<std::filesystem::path> outputs;
    bool json = false;
    std::vector<std::string> shot_words;  // as for an audit
};

struct OptionsRequest {
    SettingsDesc settings;
    bool flat = false;  // those of 2D lighting
    bool json = false;
};

void render(const RenderRequest& request);
void explain(const ExplainRequest& request);
void explain2d(const ExplainRequest& request);
void audit(const AuditRequest& request);
void compare_methods(const CompareRequest& request);
void render2d(const Render2dRequest& request);
void benchmark(BenchRequest request);
void bench_api(const bench::FeatureJob& job);
void bench_commands(const bench::FeatureJob& job);
void list_options(const OptionsRequest& request);
void list_devices();

// Commands that open a window also get the whole command line; see windowed.cpp.
void view(const ShotDesc& desc, const char* const* argv);
void paint(const Shot2dDesc& desc, const char* const* argv);
void bench_view(const bench::FeatureJob& job, const ShotDesc& desc, const char* const* argv);  // the scene is optional
void bench_paint(const bench::FeatureJob& job, const char* const* argv);

}  // namespace lambent::cli
