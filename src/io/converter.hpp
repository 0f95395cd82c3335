// OBJ, FBX, PLY and STL reach the glTF loader through `lambent-convert`, a program beside this one. Assimp, which reads
// them, can crash or hang on a damaged file, and loading it would slow every start.
#pragma once

#include "io/file.hpp"

namespace lambent::io {

// By the file's extension, in any case.
bool needs_conversion(const std::filesystem::path& path);

struct Converted {
    Bytes glb;  // any file that it names has an absolute path
    std::vector<std::string> warnings;
};

// Throws InputError, without the file's name, if the converter refuses the file or does not survive it.
Converted convert_to_glb(const std::filesystem::path& path, double max_decoded_bytes);

}  // namespace lambent::io
