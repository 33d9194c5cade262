// A private array stays in registers only if every index into it is known at compile time, which
// takes unrolled loops and inlined functions.

#include "common.cl"

#define INLINE __attribute__((always_inline)) static
#define UNROLL _Pragma("unroll")
