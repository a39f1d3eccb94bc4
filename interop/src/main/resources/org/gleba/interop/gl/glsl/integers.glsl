// Integers, and what a kernel needs beyond arithmetic. Library.java describes the format.

//: wrap_u8
#define wrap_u8(a) ((a) & 0xffu)

//: wrap_u16
#define wrap_u16(a) ((a) & 0xffffu)

//: wrap_i8
#define wrap_i8(a) (int((a) << 24) >> 24)

//: wrap_i16
#define wrap_i16(a) (int((a) << 16) >> 16)

//: sign_extend
// Mesa takes int64_t(a) < 0 to be false.
int64_t sign_extend(int a) { return packInt2x32(ivec2(a, a >> 31)); }

//: abs_T i8 i16
int abs_T(int a) { return wrap_T(uint(abs(a))); }

//: abs_T i32 i64
T abs_T(T a) { return a < T(0) ? T(0) - a : a; }

//: rem_T i32 i64
// GLSL leaves the remainder of negative numbers undefined.
T rem_T(T a, T b) { return a - a / b * b; }

//: mul_high_u32
uint mul_high_u32(uint a, uint b) {
  uint high, low;
  umulExtended(a, b, high, low);
  return high;
}

//: mul_high_i32
// Mesa's imulExtended loses the sign of a product with 1.
int mul_high_i32(int a, int b) { return int(mul_high_u32(uint(a), uint(b)) - uint(a >> 31 & b) - uint(b >> 31 & a)); }

//: mul_high_u64
uint64_t mul_high_u64(uint64_t a, uint64_t b) {
  uint64_t low = 0xffffffffUL;
  uint64_t first = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  uint64_t second = (a & low) * (b >> 32) + (first & low);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

//: mul_high_i64
int64_t mul_high_i64(int64_t a, int64_t b) {
  return int64_t(mul_high_u64(uint64_t(a), uint64_t(b)) - uint64_t((a >> 63) & b) - uint64_t((b >> 63) & a));
}

//: popcount_u32
int popcount_u32(uint a) { return bitCount(a); }

//: popcount_u64
int popcount_u64(uint64_t a) { return bitCount(uint(a)) + bitCount(uint(a >> 32)); }

//: leading_zeros_u32
int leading_zeros_u32(uint a) { return 31 - findMSB(a); }

//: leading_zeros_u64
int leading_zeros_u64(uint64_t a) {
  uint high = uint(a >> 32);
  return high != 0u ? 31 - findMSB(high) : 63 - findMSB(uint(a));
}

//: limits_i8
#define limits_i8(pick) pick(-128, 127, -128.0, 128.0)

//: limits_u8
#define limits_u8(pick) pick(0u, 255u, 0.0, 256.0)

//: limits_i16
#define limits_i16(pick) pick(-32768, 32767, -32768.0, 32768.0)

//: limits_u16
#define limits_u16(pick) pick(0u, 65535u, 0.0, 65536.0)

//: limits_i32
#define limits_i32(pick) pick((-2147483647 - 1), 2147483647, -2147483648.0, 2147483648.0)

//: limits_u32
#define limits_u32(pick) pick(0u, 4294967295u, 0.0, 4294967296.0)

//: limits_i64
#define limits_i64(pick) pick((-9223372036854775807L - 1L), 9223372036854775807L, -9223372036854775808.0, 9223372036854775808.0)

//: limits_u64
#define limits_u64(pick) pick(0UL, 18446744073709551615UL, 0.0, 18446744073709551616.0)

//: hidden
#define hidden(a) special_f32(floatBitsToUint(a))

//: saturated
// Takes a type's least and greatest values, then the least and one more than the greatest as floats.
#define saturated(least, greatest, low, high) \
  nan ? greatest - greatest : a <= hidden(low) ? least : a >= hidden(high) ? greatest : whole

//: f32_to_T i8 u8 i16 u16 i32 u32 i64 u64
T f32_to_T(float a) {
  bool nan = isnan_f32(a);
  T whole = truncated_T(a);
  return limits_T(saturated);
}

//: f64_to_T i8 u8 i16 u16 i32 u32 i64 u64
T f64_to_T(double a) {
  bool nan = isnan_f64(a);
  T whole = truncated_T(a);
  return limits_T(saturated);
}

//: warp_shuffle
uint warp_shuffle(uint a, int lane) { return shuffleNV(a, uint(lane & 31), 32u); }
int warp_shuffle(int a, int lane) { return int(warp_shuffle(uint(a), lane)); }
float warp_shuffle(float a, int lane) { return uintBitsToFloat(warp_shuffle(floatBitsToUint(a), lane)); }
uvec2 warp_shuffle(uvec2 a, int lane) { return uvec2(warp_shuffle(a.x, lane), warp_shuffle(a.y, lane)); }
double warp_shuffle(double a, int lane) { return packDouble2x32(warp_shuffle(unpackDouble2x32(a), lane)); }
uint64_t warp_shuffle(uint64_t a, int lane) { return packUint2x32(warp_shuffle(unpackUint2x32(a), lane)); }
int64_t warp_shuffle(int64_t a, int lane) { return int64_t(warp_shuffle(uint64_t(a), lane)); }

//: first_periods
// The same place on a texture that repeats. A sampler loses the fraction of a far coordinate.
float first_periods(float a) { return a - 2.0 * trunc(a * 0.5); }

//: idle_lane
// llvmpipe fills a block up with lanes that load only zeros, and lets those keep a loop going.
bool idle_lane() {
  return gl_WorkGroupSize.x % 16u != 0u && (ballotARB(true) >> gl_SubGroupInvocationARB & 1UL) == 0UL;
}

//: note_fault
uint fault_site = 0u;
int64_t fault_index = 0L;
int64_t fault_length = 0L;

void note_fault(uint site, int64_t index, int64_t extent) {
  if (fault_site == 0u) {
    fault_site = site;
    fault_index = index;
    fault_length = extent;
  }
}
