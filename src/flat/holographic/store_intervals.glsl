// Where a level's intervals are written.
// clang-format off
layout(std430) writeonly buffer OutEven { uvec2 out_even[]; };
layout(std430) writeonly buffer OutOdd { uvec2 out_odd[]; };
// clang-format on

void store_interval(int column, int ray, int v, Interval interval) {
    int index = interval_index(params.level, column, ray, v);
    if ((column & 1) == 0) {
        STORE_INTERVAL(out_even, index, interval);
    } else {
        STORE_INTERVAL(out_odd, index, interval);
    }
}
