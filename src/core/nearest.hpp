// The name that a mistyped one was meant to be.
#pragma once

#include <algorithm>
#include <cctype>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace lambent {

// The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the other, ignoring case.
inline size_t edit_distance(std::string_view a, std::string_view b) {
    const auto same = [&](size_t i, size_t j) {
        return std::tolower(static_cast<unsigned char>(a[i - 1])) == std::tolower(static_cast<unsigned char>(b[j - 1]));
    };
    std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

// " (did you mean 'NAME'?)", or nothing if no name is within an edit for every three letters. A dotted name is also
// known by its last part.
template <class Names>
std::string suggestion(std::string_view typed, const Names& names) {
    constexpr size_t max_letters = 100;
    if (typed.size() > max_letters) return {};
    std::string_view best;
    size_t least = std::max<size_t>(typed.size() / 3, 1) + 1;
    for (const std::string_view name : names) {
        const std::string_view last_part = name.substr(name.rfind('.') + 1);
        const size_t distance = std::min(edit_distance(typed, name), edit_distance(typed, last_part) + 1);
        if (distance >= least) continue;
        least = distance;
        best = name;
    }
    return best.empty() ? std::string() : " (did you mean '" + std::string(best) + "'?)";
}

}  // namespace lambent
