// embed_kernels OUT.cpp KERNEL.spv...
// Writes the C++ file that holds the kernels and their reflection (src/gpu/kernel.hpp). A KERNEL.query beside a
// kernel is its form that uses ray queries.
#include <fmt/format.h>
#include <fmt/os.h>

#include <filesystem>
#include <fstream>
#include <spirv_cross/spirv_cross.hpp>

namespace {

namespace fs = std::filesystem;

std::vector<uint32_t> read_words(const fs::path& path) {
    std::vector<uint32_t> words(fs::file_size(path) / sizeof(uint32_t));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
    return words;
}

std::vector<std::string> bindings(const spirv_cross::Compiler& shader) {
    std::vector<std::string> rows;
    const auto add = [&](const spirv_cross::Resource& resource, const char* type, bool writable) {
        const bool block = shader.get_type(resource.base_type_id).basetype == spirv_cross::SPIRType::Struct;
        rows.push_back(fmt::format(R"({{"{}", {}, VK_DESCRIPTOR_TYPE_{}, {}, {}}})",
                                   block ? shader.get_member_name(resource.base_type_id, 0) : resource.name,
                                   shader.get_decoration(resource.id, spv::DecorationBinding), type, writable,
                                   shader.get_decoration(resource.id, spv::DecorationDescriptorSet) == 1));
    };
    const spirv_cross::ShaderResources all = shader.get_shader_resources();
    for (const auto& block : all.uniform_buffers) add(block, "UNIFORM_BUFFER", false);
    for (const auto& image : all.sampled_images) add(image, "COMBINED_IMAGE_SAMPLER", false);
    for (const auto& texels : all.separate_images) add(texels, "UNIFORM_TEXEL_BUFFER", false);
    for (const auto& block : all.storage_buffers) {
        add(block, "STORAGE_BUFFER", !shader.get_buffer_block_flags(block.id).get(spv::DecorationNonWritable));
    }
    for (const auto& image : all.storage_images) {
        const bool texels = shader.get_type(image.type_id).image.dim == spv::DimBuffer;
        add(image, texels ? "STORAGE_TEXEL_BUFFER" : "STORAGE_IMAGE",
            !shader.has_decoration(image.id, spv::DecorationNonWritable));
    }
    for (const auto& structure : all.acceleration_structures) add(structure, "ACCELERATION_STRUCTURE_KHR", false);
    return rows;
}

// Writes one kernel's arrays and returns its row of the table.
std::string embed(fmt::ostream& out, const fs::path& path, int index, const std::string& with_ray_query) {
    const std::vector<uint32_t> words = read_words(path);
    const spirv_cross::Compiler shader(words);

    std::vector<std::string> constants;
    for (const auto& constant : shader.get_specialization_constants()) {
        constants.push_back(fmt::format(R"({{"{}", {}}})", shader.get_name(constant.id), constant.constant_id));
    }
    size_t push_bytes = 0;
    for (const auto& block : shader.get_shader_resources().push_constant_buffers) {
        push_bytes = shader.get_declared_struct_size(shader.get_type(block.base_type_id));
    }
    const auto array = [&](const char* type, const char* name, const auto& items) {
        out.print("constexpr std::array<{}, {}> {}{}{{{{{}}}}};\n", type, items.size(), name, index,
                  fmt::join(items, ","));
    };
    array("uint32_t", "spirv", words);
    array("KernelBinding", "bindings", bindings(shader));
    array("KernelConstant", "constants", constants);

    const auto group = [&](uint32_t axis) {
        return shader.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    };
    return fmt::format(R"({{"{0}/{1}", spirv{2}, bindings{2}, constants{2}, {3}, {{{4}, {5}, {6}}}, {7}}})",
                       path.parent_path().filename().string(), path.stem().string(), index, push_bytes, group(0),
                       group(1), group(2), with_ray_query);
}

}  // namespace

int main(int argc, char** argv) try {
    fmt::ostream out = fmt::output_file(argv[1]);
    out.print("#include <array>\n#include \"gpu/kernel.hpp\"\nnamespace lambent::gpu {{\n");
    std::vector<std::string> rows;
    for (int i = 2; i < argc; ++i) {
        const fs::path second = fs::path(argv[i]).replace_extension("query");
        const bool traces = fs::exists(second);
        if (traces) {
            const std::string row = embed(out, second, argc + i, "nullptr");
            out.print("constexpr Kernel with_ray_query{}{};\n", i, row);
        }
        rows.push_back(embed(out, argv[i], i, traces ? fmt::format("&with_ray_query{}", i) : "nullptr"));
    }
    out.print("constexpr Kernel kernels[] = {{{}}};\n", fmt::join(rows, ",\n"));
    out.print("std::span<const Kernel> embedded_kernels() {{ return kernels; }}\n}}\n");
} catch (const std::exception& error) {
    std::fprintf(stderr, "embed_kernels: %s\n", error.what());
    return 1;
}
