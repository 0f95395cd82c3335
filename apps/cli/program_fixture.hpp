// For tests that run the built program as a user would, in a folder of their own.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "io/file.hpp"

namespace lambent::cli {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

class ProgramFixture : public testing::Test {
protected:
    // The folder starts with `scenes`, and `card.gltf`: a white, unlit, Lambertian square of side 2 m facing +Z.
    void SetUp() override {
        std::string name = testing::TempDir() + "lambent-XXXXXX";
        ASSERT_NE(mkdtemp(name.data()), nullptr);
        folder = name;
        std::filesystem::create_directory_symlink(LAMBENT_SCENES, folder / "scenes");

        const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0};
        io::write_file(folder / "card.bin", {reinterpret_cast<const uint8_t*>(corners), sizeof(corners)});
        write("card.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0},
                           "extensions": {"KHR_materials_specular": {"specularFactor": 0}}}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                           "min": [-1, -1, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "card.bin", "byteLength": 72}]})");
    }

    void TearDown() override { std::filesystem::remove_all(folder); }

    // `arguments` and `environment` are shell words.
    Outcome run(std::string_view arguments, std::string_view environment = "") const {
        const std::string command = fmt::format("cd '{}' && {} '{}' {} >out.txt 2>err.txt", folder.string(),
                                                environment, LAMBENT_PROGRAM, arguments);
        const int status = std::system(command.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out.txt"), read("err.txt")};
    }

    // For a run that should succeed.
    Outcome succeed(std::string_view arguments) const {
        Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.err;
        return outcome;
    }

    void write(std::string_view name, std::string_view text) const { io::write_text_file(folder / name, text); }

    std::string read(std::string_view name) const { return std::string(io::as_text(io::read_file(folder / name))); }

    std::filesystem::path folder;
};

}  // namespace lambent::cli
