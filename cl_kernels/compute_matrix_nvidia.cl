// Peak float16 matrix arithmetic on NVIDIA's tensor cores (compute capability 8.0 and later).
//
// WG  work-items a group, a multiple of 32
//
// Each warp multiplies a 16 x 16 matrix by a 16 x 8 one again and again, into CHAINS float32
// accumulators, and stores their sum. mma.sync is defined on warps of 32, and so is this kernel.

#include "common.cl"

#define CHAINS 4
#define STEPS_A_ROUND 32

// `a` holds `kinds` matrices by rows and `b` as many by columns, two values a word.
KERNEL(WG)
multiply_tiles(__global const uint* restrict a, __global const uint* restrict b,
               __global float2* restrict out, ulong tiles, uint rounds, uint kinds) {
  const ulong tile = get_global_id(0) / 32;
  if (tile >= tiles) return;
  const uint row = get_local_id(0) % 32 / 4;
  const uint pair = get_local_id(0) % 4;
  a += tile % kinds * 128 + row * 8 + pair;
  b += tile % kinds * 64 + row * 8 + pair;
  const uint4 left = (uint4)(a[0], a[64], a[4], a[68]);
  const uint2 right = (uint2)(b[0], b[4]);

  float d[CHAINS][4];
#pragma unroll
  for (uint j = 0; j < CHAINS; ++j) d[j][0] = d[j][1] = d[j][2] = d[j][3] = j;
  for (uint round = 0; round < rounds; ++round) {
#pragma unroll
    for (uint k = 0; k < STEPS_A_ROUND * CHAINS; ++k) {
      float* const sum = d[k % CHAINS];
      asm volatile(
          "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
          "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
          : "r"(left.x), "r"(left.y), "r"(left.z), "r"(left.w), "r"(right.x), "r"(right.y));
    }
  }

  float4 total = 0;
#pragma unroll
  for (uint j = 0; j < CHAINS; ++j) total += (float4)(d[j][0], d[j][1], d[j][2], d[j][3]);
  out[tile * 64 + row * 4 + pair] = total.lo;
  out[tile * 64 + (row + 8) * 4 + pair] = total.hi;
}
