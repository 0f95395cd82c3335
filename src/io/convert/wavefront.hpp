// Assimp misreads much that is legal in OBJ and MTL files, and says nothing. It is given them in their plainest form.
#pragma once

#include "io/convert/conversion.hpp"

namespace lambent::io::convert {

inline constexpr const char* joined_library_name = "joined.mtl";

struct Wavefront {
    std::string obj;
    std::string mtl;  // all its libraries, which it calls joined_library_name
};

// Reads the libraries too, with a warning for each that cannot be read.
Wavefront tidy_wavefront(Conversion& job, std::string_view obj);

}  // namespace lambent::io::convert
