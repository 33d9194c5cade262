// The operations of `bandwidth` that write an array. stream.cl explains the parameters.

#include "stream.cl"

#define INPUT __global const float* restrict
#define OUTPUT __global float* restrict

// A ramp, since some memories compress a constant. It restarts before float32 runs out of digits.
#define RAMP(i) ((float)((uint)(i)&0xFFFFF))
#if WIDTH == 4
#define LANES (float4)(0, 1, 2, 3)
#else
#define LANES (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#endif

KERNEL(WG) stream_write(OUTPUT c, float scalar, ulong n) {
  FOR_ELEMENTS(n, STORE(c, v, scalar * (RAMP(v * WIDTH) + LANES)), c[i] = scalar * RAMP(i));
}

KERNEL(WG) stream_copy(INPUT a, OUTPUT c, float scalar, ulong n) {
  FOR_ELEMENTS(n, STORE(c, v, LOAD(a, v)), c[i] = a[i]);
}

KERNEL(WG) stream_mul(INPUT a, OUTPUT c, float scalar, ulong n) {
  FOR_ELEMENTS(n, STORE(c, v, scalar * LOAD(a, v)), c[i] = scalar * a[i]);
}

KERNEL(WG) stream_add(INPUT a, INPUT b, OUTPUT c, float scalar, ulong n) {
  FOR_ELEMENTS(n, STORE(c, v, LOAD(a, v) + LOAD(b, v)), c[i] = a[i] + b[i]);
}

KERNEL(WG) stream_triad(INPUT a, INPUT b, OUTPUT c, float scalar, ulong n) {
  FOR_ELEMENTS(n, STORE(c, v, LOAD(a, v) + scalar * LOAD(b, v)), c[i] = a[i] + scalar * b[i]);
}
