// For tests that drive the built program's real window, on an X server of their own, with real mouse and key events.
// LAMBENT_PROGRAM is the program. Nothing here depends on how fast it runs: tests wait for what they expect.
#pragma once

#include <spawn.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "cli/program_fixture.hpp"
#include "io/image.hpp"

namespace lambent::shell {

// A shell command that runs beside the test, and never outlives it.
class Process {
public:
    explicit Process(const std::string& command) {
        const char* words[] = {"sh", "-c", command.c_str(), nullptr};
        if (posix_spawnp(&id_, "sh", nullptr, nullptr, const_cast<char**>(words), environ) != 0) status_ = -1;
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (status()) return;
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }

    // The exit status once it has ended, or -1 if a signal ended it.
    std::optional<int> status() {
        int raw = 0;
        if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
        return status_;
    }

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

class WindowFixture : public cli::ProgramFixture {
protected:
    void TearDown() override {
        program_.reset();
        server_.reset();
        ProgramFixture::TearDown();
    }

    // Starts the program with these shell words, and waits for its window, which opens at the screen's top left.
    void start(std::string_view arguments, std::string_view keyboard_layout = {}) {
        write("display.txt", "");
        write("log.txt", "");
        server_.emplace(in_folder("exec Xvfb -displayfd 1 -noreset -screen 0 1600x1000x24 >>display.txt 2>xvfb.txt"));
        wait_until("the X server", [&] { return read("display.txt").ends_with('\n'); });
        display_ = fmt::format("DISPLAY=:{}", std::stoi(read("display.txt")));
        if (!keyboard_layout.empty()) {
            EXPECT_EQ(std::system(fmt::format("{} setxkbmap {}", display_, keyboard_layout).c_str()), 0);
        }
        program_.emplace(
            in_folder(fmt::format("exec env {} '{}' {} 2>>log.txt", display_, LAMBENT_PROGRAM, arguments)));
        wait_until("the window", [&] { return try_xdotool("search --onlyvisible --name Lambent"); });
        window_ = std::stoul(read("xdotool.txt"));
        xdotool(fmt::format("windowfocus {}", window_));
    }

    // As in "mousemove 10 20 click 1" or "key ctrl+s".
    void xdotool(std::string_view words) const { EXPECT_TRUE(try_xdotool(words)) << words; }
    void resize(int width, int height) const {
        xdotool(fmt::format("windowsize --sync {} {} {}", window_, width, height));
    }

    void type(std::string_view text) const {
        write("typed.txt", text);
        xdotool("type --delay 1 --file typed.txt");
    }

    // Opens the console, enters a line and closes it again. A text field takes a frame or two to get the keyboard,
    // which the keys that do nothing give it.
    void enter(std::string_view line) const {
        xdotool("key grave End End");
        type(line);
        xdotool("key Return End Escape End");
    }

    // Waits for `text` in what the program has said since the last text waited for, and returns the rest of its line.
    std::string await(std::string_view text) {
        std::string log;
        size_t at = 0;
        wait_until(text, [&] { return (at = (log = read("log.txt")).find(text, heard_)) != std::string::npos; });
        heard_ = at + text.size();
        return log.substr(heard_, log.find('\n', heard_) - heard_);
    }

    int await_exit() {
        wait_until("the program to end", [&] { return program_.value().status().has_value(); });
        return program_.value().status().value();
    }

    std::string clipboard() const {
        EXPECT_EQ(std::system(in_folder(display_ + " xclip -o -selection clipboard >clipboard.txt").c_str()), 0);
        return read("clipboard.txt");
    }

    io::Image8 read_png(std::string_view name) const { return io::decode_image8(io::read_file(folder / name)); }

    // Throws, which fails the test, if the program ends first or has plainly hung.
    void wait_until(std::string_view what, const std::function<bool()>& done) {
        using namespace std::chrono_literals;
        const auto give_up = std::chrono::steady_clock::now() + 3min;
        while (true) {
            const bool hopeless = (program_ && program_->status()) || std::chrono::steady_clock::now() > give_up;
            if (done()) return;
            if (hopeless) throw std::runtime_error(fmt::format("waited in vain for {}:\n{}", what, read("log.txt")));
            std::this_thread::sleep_for(50ms);
        }
    }

private:
    std::string in_folder(std::string_view command) const {
        return fmt::format("cd '{}' && {}", folder.string(), command);
    }

    bool try_xdotool(std::string_view words) const {
        return std::system(in_folder(fmt::format("{} xdotool {} >xdotool.txt", display_, words)).c_str()) == 0;
    }

    std::optional<Process> server_;
    std::optional<Process> program_;
    std::string display_;
    unsigned long window_ = 0;
    size_t heard_ = 0;
};

}  // namespace lambent::shell
