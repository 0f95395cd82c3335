// Reads the host's arrays, in whichever format they have.
#ifndef LAMBENT_SCENE_HOST_STREAM_GLSL
#define LAMBENT_SCENE_HOST_STREAM_GLSL

#include "scene/bvh.h"
#include "scene/host/params.h"

// Texel buffers may be larger than storage buffers.
uniform utextureBuffer bytes;

uint component_count(Stream stream) {
    return stream.format >> 8u & 0xffu;
}

int bits_of(Stream stream, uint component) {
    uint bits = stream.format >> 16u;
    return bits == 10u && component == 3u ? 2 : int(bits);
}

// No component crosses a word.
uint read_bits(utextureBuffer source, Stream stream, uint index, uint component) {
    uint bit = component * (stream.format >> 16u);
    uint address = stream.offset + index * stream.stride + bit / 8u;
    uint word = texelFetch(source, int(address / 16u))[address / 4u % 4u];
    return bitfieldExtract(word, int(address % 4u * 8u + bit % 8u), bits_of(stream, component));
}

// `absent` supplies the components that the stream lacks.
vec4 read_stream(utextureBuffer source, Stream stream, uint index, vec4 absent) {
    if (stream.offset == NONE) return absent;
    vec4 value = absent;
    for (uint i = 0u; i < component_count(stream); ++i) {
        uint raw = read_bits(source, stream, index, i), kind = stream.format & 0xffu;
        int bits = bits_of(stream, i);
        float number = bits == 32 ? uintBitsToFloat(raw) : unpackHalf2x16(raw).x;
        if (kind == STREAM_SNORM)
            number = max(float(bitfieldExtract(int(raw), 0, bits)) / float((1 << bits - 1) - 1), -1.0);
        if (kind == STREAM_UNORM) number = float(raw) / float((1 << bits) - 1);
        // Compared as bits, since a compiler may assume that there is no NaN.
        value[i] = (floatBitsToUint(number) & 0x7fffffffu) < floatBitsToUint(BVH_REACH) ? number : 0.0;
    }
    return value;
}

const vec4 NO_VECTOR = vec4(0.0, 0.0, 0.0, 1.0);

#endif
