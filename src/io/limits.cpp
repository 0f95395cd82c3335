#include "io/limits.hpp"

#include <unistd.h>

#include "io/error.hpp"

namespace lambent::io {

double default_decoded_limit() {
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 4.0;
}

void Allowance::take(double bytes, std::string_view what) {
    taken_bytes_ += bytes;
    if (taken_bytes_ <= limit_bytes_) return;
    refuse("its {} bring its decoded size to {:.4g} GiB or more, and the limit is {:.4g} GiB; --max-decoded raises it",
           what, taken_bytes_ / gib, limit_bytes_ / gib);
}

}  // namespace lambent::io
