// Lets one source treat a work-item as one lane of a card or as a whole SIMD register of a CPU.
//
// LANES  elements that a work-item handles at once: 1, 4, 8 or 16

#include "unroll.cl"

#if LANES == 1
#define VECTOR(type) type
#define LOAD_LANES(pointer) (*(pointer))
#define STORE_LANES(value, pointer) (*(pointer) = (value))
#else
#define VECTOR(type) PASTE(type, LANES)
#define LOAD_LANES(pointer) VECTOR(vload)(0, pointer)
#define STORE_LANES(value, pointer) VECTOR(vstore)(value, 0, pointer)
#endif

typedef VECTOR(float) floatv;
typedef VECTOR(int) intv;
typedef VECTOR(uint) uintv;
#define convert_floatv VECTOR(convert_float)
#define convert_intv VECTOR(convert_int)
#define as_intv VECTOR(as_int)

// array[index] for each lane's index.
#define GATHER(array, index) ((floatv)(PASTE(GATHER_, LANES)(array, index)))
#define GATHER_1(array, index) (array)[index]
#define GATHER_2(array, index) (array)[(index).x], (array)[(index).y]
#define GATHER_4(array, index) GATHER_2(array, (index).lo), GATHER_2(array, (index).hi)
#define GATHER_8(array, index) GATHER_4(array, (index).lo), GATHER_4(array, (index).hi)
#define GATHER_16(array, index) GATHER_8(array, (index).lo), GATHER_8(array, (index).hi)

// 0, 1, 2 and so on across the lanes.
#define LANE_NUMBERS ((uintv)(PASTE(NUMBERS_, LANES)))
#define NUMBERS_1 0
#define NUMBERS_4 0, 1, 2, 3
#define NUMBERS_8 NUMBERS_4, 4, 5, 6, 7
#define NUMBERS_16 NUMBERS_8, 8, 9, 10, 11, 12, 13, 14, 15
