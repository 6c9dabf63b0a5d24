/* One hash for the spatial index, the history and the state. */
#pragma once

#include <stdint.h>

/* Folds a value into a hash. For a given hash, different values give different results. */
static inline uint64_t hop_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 29;
}
