// `lambent compare`: each real-time method against the path tracer, on one shot.
#pragma once

#include "bench/dynamics.hpp"
#include "bench/score.hpp"
#include "cli/shot/desc.hpp"
#include "compare/regions.hpp"

namespace lambent::compare {

// A picture, scored against the reference.
struct Result {
    io::Image8 shown;                                      // at the reference's exposure
    std::optional<bench::Score> score;                     // none if the reference is black
    std::vector<std::optional<bench::Score>> by_material;  // parallel to Regions::materials
    float brightest = 0;                                   // radiance, of any pixel and channel
};

struct MethodResult {
    std::string name;
    Result result;
    host::StatsSummary stats;  // of the later half of the frames
    bench::Dynamics dynamics;
};

struct Comparison {
    std::string scene;    // its file's name
    std::string command;  // that makes this again
    std::vector<std::string> notes;
    bench::Session session;
    uint32_t samples = 0;
    Regions regions;
    Result reference;  // whose scores are its own noise
    std::vector<MethodResult> methods;
};

// The methods are those that the shot's settings name, or all. Without a size, frames or samples, as many as suit the
// device. Progress goes to standard error. Throws io::InputError.
Comparison run_comparison(const cli::ShotDesc& desc, std::optional<uint32_t> samples);

}  // namespace lambent::compare
