/* Exits with 0 if the engine, as it was just compiled, gives the golden hash. */
#include "chance.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    uint64_t hash = golden_hash();
    printf("%" PRIx64 "\n", hash);
    return hash != GOLDEN_HASH;
}
