// Lists and hash tables in buffers. They are macros because GLSL cannot pass a buffer to a function.
#ifndef LAMBENT_GPU_CONTAINERS_GLSL
#define LAMBENT_GPU_CONTAINERS_GLSL

#include "gpu/random.glsl"

const uint MAX_GROUPS = 65535u;  // the most that Vulkan promises in a dispatch

// Reserves an item of a WorkList and sets `index` to it. Each group of the list's dispatch takes `per_group` items.
#define LIST_APPEND(list, index, per_group)                                                                 \
    {                                                                                                       \
        index = atomicAdd(list.count, 1u);                                                                  \
        if (index % (per_group) == 0u) atomicMax(list.groups.x, min(index / (per_group) + 1u, MAX_GROUPS)); \
    }

// This thread's items, in a dispatch over a list that may need more than MAX_GROUPS.
#define FOR_EACH_LISTED(index, list) \
    for (uint index = gl_GlobalInvocationID.x; index < list.count; index += MAX_GROUPS * LIST_GROUP)

// A pixel as an item of a list.
uint pack_pixel(ivec2 pixel) {
    return uint(pixel.x | pixel.y << 16);
}

ivec2 unpack_pixel(uint bits) {
    return ivec2(bits & 0xffffu, bits >> 16u);
}

// A count rounded up to five bits, for shares of a budget: one item more or less should not move every other's share.
float coarse_count(uint count) {
    return uintBitsToFloat((floatBitsToUint(float(count)) + 0x7ffffu) & 0xfff80000u);
}

// A hash table is an array of nonzero fingerprints (0 is a free slot) in buckets of 32, beside an array of payloads.
// A key lives anywhere in its one bucket, so removal is writing 0. No pass may both insert and remove.
const uint BUCKET_SLOTS = 32u;

struct Key {
    uint home;         // chooses the bucket
    uint fingerprint;  // independent of `home`, so that two keys are confused about once in 2^32 per bucket entry
};

Key make_key(ivec3 cell, uint kind) {
    uvec3 c = uvec3(cell);
    return Key(hash(hash(hash(c.x + kind * 0x9e3779b9u) + c.y) + c.z),
               max(hash(hash(hash(hash(kind) + c.z) + c.x) + c.y), 1u));
}

Key derive_key(Key parent, uint branch) {
    return Key(hash(parent.home + branch), max(hash(parent.fingerprint ^ hash(branch)), 1u));
}

// The slot that a search for the key tries at this step. It starts on a multiple of 4 and goes round the bucket.
uint slot_at(Key key, uint step_number, uint slots) {
    uint start = (key.home * 4u) & (slots - 1u);
    return (start & ~(BUCKET_SLOTS - 1u)) | ((start + step_number) & (BUCKET_SLOTS - 1u));
}

// Defines uint name(Key): the key's slot in `keys` (a uvec4 array of `slots` fingerprints, a power of two), or NONE.
#define DEFINE_TABLE_FIND(name, keys, slots)                                                 \
    uint name(Key key) {                                                                     \
        for (uint i = 0u; i < BUCKET_SLOTS; i += 4u) {                                       \
            uint slot = slot_at(key, i, slots);                                              \
            bvec4 match = equal(keys[slot / 4u], uvec4(key.fingerprint));                    \
            if (any(match)) return slot + (match.x ? 0u : match.y ? 1u : match.z ? 2u : 3u); \
        }                                                                                    \
        return NONE;                                                                         \
    }

// Defines uint name(Key), which finds or adds the key. NONE means that its bucket is full.
#define DEFINE_TABLE_INSERT(name, find, keys, slots)                                     \
    uint name(Key key) {                                                                 \
        uint found = find(key);                                                          \
        for (uint i = 0u; found == NONE && i < BUCKET_SLOTS; ++i) {                      \
            uint slot = slot_at(key, i, slots);                                          \
            uint held = atomicCompSwap(keys[slot / 4u][slot % 4u], 0u, key.fingerprint); \
            if (held == 0u || held == key.fingerprint) found = slot;                     \
        }                                                                                \
        return found;                                                                    \
    }

#endif
