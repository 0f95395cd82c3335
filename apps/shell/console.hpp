// A command line over the option registry and a program's own commands, with its log. It draws nothing.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "shell/options.hpp"

namespace lambent::shell {

using Words = std::vector<std::string>;

struct Command {
    std::string argument;  // for the help, as in "FILE" or "[FILE]"; if not in brackets, it is required
    std::string help;
    // Gets the rest of the line as it was typed, so a file's name needs no quotes.
    std::function<void(const std::string& argument)> run;
    // Offers whole arguments, given the start of one.
    std::function<Words(const std::string& start)> suggest;
};

// A Command::suggest for paths.
Words suggest_files(const std::string& start);

struct Completion {
    std::string line;  // grown as far as the candidates agree
    Words candidates;
};

class Console {
public:
    enum class Tone { typed, plain, error };
    struct Line {
        Tone tone;
        std::string text;
    };

    // Starts with help, clear, preset and reset. `NAME` shows an option, and `NAME VALUE` or `NAME=VALUE` sets it.
    explicit Console(Options& options);
    Console(const Console&) = delete;  // its commands point to it
    Console& operator=(const Console&) = delete;

    void add(const std::string& name, Command command) { commands_[name] = std::move(command); }
    // Admits the options that begin so, which are not listed until they are set. Their names may hold spaces and "=",
    // so their values start at the last "=".
    void add_family(std::string prefix) { families_.push_back(std::move(prefix)); }

    // Runs a line that the user typed, and remembers it.
    void enter(const std::string& line);
    // Runs a line for a menu or a key. Bad input goes to the log, as an error.
    void run(const std::string& line);
    // Likewise for any action; returns whether it succeeded.
    bool attempt(const std::function<void()>& action);

    Completion complete(const std::string& line) const;
    // Steps back (-1) or forward (+1) through the entered lines. Past the newest is `current` as it first was.
    std::string recall(int step, const std::string& current);

    // Adds to the log, and to standard error.
    void print(std::string_view text, Tone tone = Tone::plain);
    const std::deque<Line>& log() const { return log_; }
    // Of lines ever printed.
    uint64_t count() const { return count_; }

private:
    struct Parts {
        std::string name;
        size_t argument_at;  // npos while the line is still in its name
    };

    bool in_family(std::string_view name) const;
    Parts split(const std::string& line) const;
    void dispatch(const std::string& name, const std::string& argument);
    void help(const std::string& name);
    Words names() const;
    Words arguments(const std::string& name, const std::string& start) const;

    Options& options_;
    std::map<std::string, Command> commands_;
    Words families_;
    std::deque<Line> log_;
    uint64_t count_ = 0;
    Words history_;
    size_t recalled_ = 0;  // an index of the history, or its size for the draft
    std::string draft_;
};

}  // namespace lambent::shell
