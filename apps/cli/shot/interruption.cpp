#include "cli/shot/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

namespace lambent::cli {
namespace {

constexpr int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
constexpr int not_deferring = -1;

std::atomic<const char*> farewell_text = "";
std::atomic<int> deferred_signal = not_deferring;  // 0 while none has come

// Ending by the signal itself tells a shell or a job runner what happened.
void end_by(int signal) {
    const char* text = farewell_text;
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

// A second signal does not wait.
void on_stop_signal(int signal) {
    int none = 0;
    if (!deferred_signal.compare_exchange_strong(none, signal)) end_by(signal);
}

// A signal that is ignored, as under nohup, stays so.
void handle_stop_signals(void (*handler)(int)) {
    for (const int signal : stop_signals) {
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

}  // namespace

Interruption::Interruption(const char* farewell) {
    farewell_text = farewell;
    handle_stop_signals(on_stop_signal);
}

Interruption::~Interruption() {
    handle_stop_signals(SIG_DFL);
    deferred_signal = not_deferring;
}

void Interruption::defer(const std::function<void()>& work) {
    deferred_signal = 0;
    work();
    if (const int signal = deferred_signal.exchange(not_deferring); signal > 0) end_by(signal);
}

}  // namespace lambent::cli
