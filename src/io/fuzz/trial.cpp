#include "io/fuzz/trial.hpp"

#include <cstring>

#include "io/check.hpp"
#include "io/config.hpp"
#include "io/gltf/container.hpp"
#include "io/placed_model.hpp"

namespace lambent::io::fuzz {
namespace {

using nlohmann::json;

void mutate_bytes(std::string& bytes, std::mt19937& random) {
    if (bytes.size() < 4) return;
    constexpr std::array<uint32_t, 8> words{0, 1, 0xffff, 0x7fffffff, 0xffffffff, 0x7fc00000, 0x7f800000, 0x7f000000};
    const size_t place = random() % (bytes.size() - 3);
    const auto kind = random() % 8;
    if (kind == 0) {
        bytes.resize(place);
    } else if (kind <= 2) {
        std::memcpy(&bytes[kind == 1 ? place : place / 4 * 4], &words[random() % words.size()], 4);
    } else {
        bytes[place] = static_cast<char>(kind <= 4 ? bytes[place] + 1 - 2 * (kind % 2) : random());
    }
}

void list_values(json& value, std::vector<json*>& all) {
    all.push_back(&value);
    if (!value.is_structured()) return;
    for (json& inner : value) list_values(inner, all);
}

void mutate_json(json& root, std::mt19937& random) {
    static const json odd_values = json::parse(R"([0, 1, 2, 3, 4, -1, -2, 255, 256, 5120, 5121, 5123, 5125, 5126, 65536,
        16777216, 2147483647, 4294967296, 18446744073709551615, 0.5, 1e-30, 1e11, 1e38, -1e300, true, null, [], {}, "",
        "SCALAR", "VEC3", "MAT4", "INDICES", "QUATERNION", "STEP", "scale", "point", "directional"])");
    std::vector<json*> all;
    list_values(root, all);
    json& value = *all[random() % all.size()];
    const auto kind = random() % 8;
    if (kind == 0) {
        value = json(*all[random() % all.size()]);
    } else if (value.is_structured() && !value.empty() && kind < 7) {
        const auto item = std::next(value.begin(), static_cast<ptrdiff_t>(random() % value.size()));
        if (value.is_array() && kind < 4) {
            value.push_back(json(*item));
        } else {
            value.erase(item);
        }
    } else if (value.is_number() && kind < 4) {
        value = value.get<double>() + static_cast<double>(random() % 9) - 4.0;
    } else {
        value = odd_values[random() % odd_values.size()];
    }
}

class Reassembly : public gltf::Writer {
public:
    explicit Reassembly(const gltf::Chunks& chunks) {
        root_ = json::parse(chunks.json, nullptr, false);
        binary_ = as_text(chunks.binary);
    }

    void mutate(std::mt19937& random) {
        if (root_.is_discarded()) root_ = nullptr;
        random() % 3 == 0 ? mutate_bytes(binary_, random) : mutate_json(root_, random);
    }
};

void open_model(lmb::Context& context, const std::filesystem::path& path) {
    constexpr double max_decoded_bytes = 16 << 20;  // so that no trial is slow
    PlacedModel placed(context, load_model(path, {.max_decoded_bytes = max_decoded_bytes}));
    placed.set_expressions({{"happy", 0.75f}});
    for (const double time_s : {0.7, 1e3}) placed.set_time(time_s);
    placed.bounds();
    placed.camera();
}

}  // namespace

void mutate(Sample& sample, std::mt19937& random) {
    if (!sample.bytes.starts_with("glTF") || random() % 16 == 0) return mutate_bytes(sample.bytes, random);
    try {
        Reassembly file(gltf::split_chunks(as_bytes(sample.bytes)));
        file.mutate(random);
        sample.bytes = file.glb();
    } catch (const InputError&) {
        mutate_bytes(sample.bytes, random);
    }
}

bool try_sample(const Sample& sample, const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / ("sample" + sample.extension);
    write_text_file(path, sample.bytes);
    lmb::Context context;
    try {
        if (sample.extension == ".toml") {
            for (const Setting& setting : read_config(path))
                check(context, context.set_option(setting.name.c_str(), setting.value.c_str()));
        } else if (sample.extension == ".exr" || sample.extension == ".hdr" || sample.extension == ".pfm") {
            const Image sky = read_image(path);
            check(context, context.set_sky({sizeof(lmb_sky_desc), {1, 1, 1}, sky.width, sky.height, sky.rgb.data()}));
        } else {
            open_model(context, path);
        }
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace lambent::io::fuzz
