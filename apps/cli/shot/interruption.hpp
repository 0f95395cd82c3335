#pragma once

#include <functional>

namespace lambent::cli {

// While it lives, SIGINT, SIGTERM and SIGHUP print `farewell` before they end the program.
class Interruption {
public:
    explicit Interruption(const char* farewell);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    // Those signals wait until `work` is done.
    static void defer(const std::function<void()>& work);
};

}  // namespace lambent::cli
