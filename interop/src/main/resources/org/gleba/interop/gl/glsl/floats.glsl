// Floats as IEEE 754 has them. A GLSL compiler may rearrange whatever is not `precise`, and assume that nothing is NaN.

//: hidden_zero
// It is never set, which a compiler cannot know.
uniform uint hidden_zero;

//: special_f32
float special_f32(uint bits) { return uintBitsToFloat(bits | hidden_zero); }

//: special_f64
double special_f64(uint high, uint low) { return packDouble2x32(uvec2(low, high | hidden_zero)); }

//: special_u64
uint64_t special_u64(uint high, uint low) { return packUint2x32(uvec2(low, high | hidden_zero)); }

//: zero_f32
#define zero_f32 special_f32(0u)

//: zero_f64
#define zero_f64 special_f64(0u, 0u)

//: inf_f32
#define inf_f32 special_f32(0x7f800000u)

//: inf_f64
#define inf_f64 special_f64(0x7ff00000u, 0u)

//: nan_f32
#define nan_f32 special_f32(0x7fc00000u)

//: nan_f64
#define nan_f64 special_f64(0x7ff80000u, 0u)

//: bits_as_f64
double bits_as_f64(uint64_t a) { return packDouble2x32(unpackUint2x32(a)); }

//: bits_as_u64
uint64_t bits_as_u64(double a) { return packUint2x32(unpackDouble2x32(a)); }

//: top_f32
// The word that holds the sign and the exponent.
uint top_f32(float a) { return floatBitsToUint(a); }

//: top_f64
uint top_f64(double a) { return unpackDouble2x32(a).y; }

//: with_top_f32
float with_top_f32(float a, uint top) { return uintBitsToFloat(top); }

//: with_top_f64
double with_top_f64(double a, uint top) { return packDouble2x32(uvec2(unpackDouble2x32(a).x, top)); }

//: exponent_f32
int exponent_f32(float a) { return int(top_f32(a) >> 23 & 0xffu) - 127; }

//: exponent_f64
int exponent_f64(double a) { return int(top_f64(a) >> 20 & 0x7ffu) - 1023; }

//: power_f32
// 2^k, which has to be a normal number.
float power_f32(int k) { return uintBitsToFloat(uint(k + 127) << 23); }

//: power_f64
double power_f64(int k) { return special_f64(uint(k + 1023) << 20, 0u); }

//: scale_T f32 f64
// a 2^k, for up to twice the range of exponents.
T scale_T(T a, int k) { return mul_T(mul_T(a, power_T(k >> 1)), power_T(k - (k >> 1))); }

//: split_T f32 f64
// The m from 1 to 2 for which a = m 2^e, where a is positive and finite.
T split_T(T a, out int e) {
  int lift = exponent_T(a) < -100 ? 64 : 0;
  T normal = mul_T(a, power_T(lift));
  e = exponent_T(normal) - lift;
  return scale_T(normal, -exponent_T(normal));
}

//: isnan_T f32 f64
bool isnan_T(T a) { precise bool r = isnan(a); return r; }

//: finite_f32
bool finite_f32(float a) { return exponent_f32(a) != 128; }

//: finite_f64
bool finite_f64(double a) { return exponent_f64(a) != 1024; }

//: negative_T f32 f64
bool negative_T(T a) { return int(top_T(a)) < 0; }

//: neg_T f32 f64
T neg_T(T a) { return with_top_T(a, top_T(a) ^ 0x80000000u); }

//: abs_T f32 f64
T abs_T(T a) { return with_top_T(a, top_T(a) & 0x7fffffffu); }

//: copysign_T f32 f64
T copysign_T(T a, T b) { return with_top_T(a, top_T(a) & 0x7fffffffu | top_T(b) & 0x80000000u); }

//: floor_T f32 f64
T floor_T(T a) { return copysign_T(floor(a), a); }

//: ceil_T f32 f64
T ceil_T(T a) { return copysign_T(ceil(a), a); }

//: trunc_T f32 f64
T trunc_T(T a) { return copysign_T(trunc(a), a); }

//: rint_f32
float rint_f32(float a) { return copysign_f32(roundEven(a), a); }

//: rint_f64
// Mesa's roundEven adds a half first, which may itself be rounded.
double rint_f64(double a) {
  double whole = special_f64(0x43300000u, 0u);
  return exponent_f64(a) >= 52 ? a : copysign_f64(sub_f64(add_f64(abs_f64(a), whole), whole), a);
}

//: rank_f32
// What is compared. A GPU takes tiny floats for 0, but not their bits.
#ifdef SOFTWARE
#define rank_f32(a) a
#else
int rank_f32(float a) { return negative_f32(a) ? -int(top_f32(a) & 0x7fffffffu) : int(top_f32(a)); }
#endif

//: rank_f64
#define rank_f64(a) a

//: ordered_T f32 f64
// Mesa keeps a precise comparison as it is, but other compilers turn its negation round.
#ifdef SOFTWARE
#define ordered_T(a, b) true
#else
#define ordered_T(a, b) !isnan_T(a) && !isnan_T(b)
#endif

//: add_T f32 f64
T add_T(T a, T b) { precise T r = a + b; return r; }

//: sub_T f32 f64
T sub_T(T a, T b) { precise T r = a - b; return r; }

//: mul_T f32 f64
T mul_T(T a, T b) { precise T r = a * b; return r; }

//: eq_T f32 f64
bool eq_T(T a, T b) { precise bool r = rank_T(a) == rank_T(b) && ordered_T(a, b); return r; }

//: lt_T f32 f64
bool lt_T(T a, T b) { precise bool r = rank_T(a) < rank_T(b) && ordered_T(a, b); return r; }

//: le_T f32 f64
bool le_T(T a, T b) { precise bool r = rank_T(a) <= rank_T(b) && ordered_T(a, b); return r; }

//: ne_T f32 f64
bool ne_T(T a, T b) { return !eq_T(a, b); }

//: min_T f32 f64
T min_T(T a, T b) { return isnan_T(a) ? a : isnan_T(b) ? b : a < b || a == b && negative_T(a) ? a : b; }

//: max_T f32 f64
T max_T(T a, T b) { return isnan_T(a) ? a : isnan_T(b) ? b : a > b || a == b && negative_T(b) ? a : b; }

//: exact_sum
// a + b rounded, and what the rounding lost.
dvec2 exact_sum(double a, double b) {
  precise double sum = a + b;
  precise double share = sum - a;
  precise double lost = (a - (sum - share)) + (b - share);
  return dvec2(sum, lost);
}

//: exact_product
dvec2 exact_product(double a, double b) {
  precise double product = a * b;
#ifdef SOFTWARE
  precise dvec2 spread = dvec2(a, b) * 134217729.0LF;
  precise dvec2 high = spread - (spread - dvec2(a, b));
  precise dvec2 low = dvec2(a, b) - high;
  precise double lost = high.x * high.y - product + high.x * low.y + low.x * high.y + low.x * low.y;
#else
  precise double lost = fma(a, b, -product);
#endif
  return dvec2(product, lost);
}

//: fma_f32
float fma_f32(float a, float b, float c) {
#ifdef SOFTWARE
  // An inexact sum is made odd, so that the second rounding sees no false tie.
  dvec2 sum = exact_sum(double(a) * double(b), double(c));
  uint64_t bits = bits_as_u64(sum.x);
  if (finite_f64(sum.x) && sum.y != 0.0) bits = (bits - (negative_f64(sum.x) != negative_f64(sum.y) ? 1UL : 0UL)) | 1UL;
  precise float r = float(bits_as_f64(bits));
#else
  precise float r = fma(a, b, c);
#endif
  return r;
}

//: fma_f64
double fma_f64(double a, double b, double c) {
#ifdef SOFTWARE
  dvec2 product = exact_product(a, b);
  dvec2 sum = exact_sum(product.x, c);
  precise double lost = sum.y + product.y;
  precise double r = finite_f64(lost) && lost != 0.0 ? sum.x + lost : sum.x;
#else
  precise double r = fma(a, b, c);
#endif
  return r;
}

//: div_f64
double div_f64(double a, double b) {
  precise double q = a / b;
#ifndef SOFTWARE
  // A GPU's quotient may be off in its last bit, which the exact remainder mends.
  precise double better = fma(fma(-q, b, a), 1.0LF / b, q);
  if (abs(exponent_f64(a)) < 900 && abs(exponent_f64(q)) < 900 && finite_f64(better)) return better;
#endif
  return q;
}

//: div_f32
float div_f32(float a, float b) {
#ifdef SOFTWARE
  precise float q = a / b;
  return q;
#else
  // A GPU multiplies by a rough reciprocal. Far from 1, even that is out of range.
  if (abs(exponent_f32(b)) > 60 || abs(exponent_f32(a)) > 60 && a != 0.0 || isnan_f32(a)) {
    precise float wide = float(double(a) / double(b));
    return wide;
  }
  precise float rough = 1.0 / b;
  precise float reciprocal = fma(fma(-b, rough, 1.0), rough, rough);
  precise float q = a * reciprocal;
  precise float better = fma(fma(-q, b, a), reciprocal, q);
  return copysign_f32(better, q);
#endif
}

//: sqrt_T f32 f64
T sqrt_T(T a) {
#ifdef SOFTWARE
  precise T root = sqrt(a);
  return root;
#else
  int lift = exponent_T(a) < -60 ? 32 : 0;
  precise T lifted = a * power_T(2 * lift);
  precise T inverse = inversesqrt(lifted);
  precise T rough = lifted * inverse;
  precise T better = fma(fma(-rough, rough, lifted), inverse * 0.5, rough) * power_T(-lift);
  return eq_T(a, zero_T) || eq_T(a, inf_T) ? a : better;
#endif
}

//: rsqrt_T f32 f64
T rsqrt_T(T a) { return div_T(T(1), sqrt_T(a)); }

//: hypot_T f32 f64
T hypot_T(T x, T y) {
  if (eq_T(abs_T(x), inf_T) || eq_T(abs_T(y), inf_T)) return inf_T;
  int e = max(exponent_T(x), exponent_T(y));
  T a = scale_T(x, -e);
  T b = scale_T(y, -e);
  return scale_T(sqrt_T(fma(a, a, b * b)), e);
}

//: cbrt_T f32 f64
T cbrt_T(T a) {
  if (!finite_T(a) || a == 0.0) return a;
  int e;
  T m = split_T(abs_T(a), e);
  int third = (e + 1200) / 3 - 400;
  m *= power_T(e - 3 * third);
  precise T y = T(exp2(log2(float(m)) / 3.0));
  y -= (y * y * y - m) / (3.0 * y * y);
  y -= (y * y * y - m) / (3.0 * y * y);
  return copysign_T(y * power_T(third), a);
}

//: rem_f64
// Long division of the mantissas, eleven bits at a time.
double rem_f64(double a, double b) {
  if (!finite_f64(a) || isnan_f64(b) || b == 0.0) return nan_f64;
  if (abs_f64(a) < abs_f64(b)) return a;
  int high, low;
  uint64_t mantissa = 0xfffffffffffffUL;
  uint64_t rest = (bits_as_u64(split_f64(abs_f64(a), high)) & mantissa) + mantissa + 1UL;
  uint64_t divisor = (bits_as_u64(split_f64(abs_f64(b), low)) & mantissa) + mantissa + 1UL;
  do {
    int bits = min(high - low, 11);
    rest = (rest << bits) % divisor;
    high -= bits;
  } while (high > low);
  return copysign_f64(scale_f64(long_to_f64(rest), low - 52), a);
}

//: rem_f32
float rem_f32(float a, float b) { return float(rem_f64(double(a), double(b))); }

//: long_to_f64
// NVIDIA's compiler converts between floats and 64-bit integers by way of 32 bits.
double long_to_f64(uint64_t a) { return add_f64(double(uint(a >> 32)) * power_f64(32), double(uint(a))); }
double long_to_f64(int64_t a) { return add_f64(double(int(a >> 32)) * power_f64(32), double(uint(a))); }

//: long_to_f32
// The bits that a double would lose become one, so that the second rounding sees no false tie.
float long_to_f32(uint64_t a) {
  bool lossy = uint(a >> 53) != 0u && (uint(a) & 0x7ffu) != 0u;
  return float(long_to_f64(lossy ? (a >> 11 | 1UL) << 11 : a));
}
float long_to_f32(int64_t a) { return a < 0L ? -long_to_f32(0UL - uint64_t(a)) : long_to_f32(uint64_t(a)); }

//: truncated_u64
// Of a number within the type's range.
uint64_t truncated_u64(double a) {
  precise double high = trunc(a * power_f64(-32));
  precise double low = a - high * power_f64(32);
  return packUint2x32(uvec2(uint(low), uint(high)));
}

//: truncated_i64
int64_t truncated_i64(double a) {
  uint64_t size = truncated_u64(abs_f64(a));
  return int64_t(negative_f64(a) ? 0UL - size : size);
}

//: truncated_T i8 u8 i16 u16 i32 u32
#define truncated_T(a) T(a)

//: f16_to_f32
// Hiding the result keeps a compiler from merging the conversion with one that follows.
float f16_to_f32(uint a) { return hidden(unpackHalf2x16(a).x); }

//: f32_to_f16
// How packHalf2x16 rounds is up to the driver.
uint f32_to_f16(float a) {
  uint size = top_f32(a) & 0x7fffffffu;
  uint normal = (size - 0x38000000u + 0xfffu + (size >> 13 & 1u)) >> 13;
  uint small = uint(roundEven(uintBitsToFloat(size) * 16777216.0));
  uint bits = size > 0x7f800000u ? 0x7e00u : size >= 0x477ff000u ? 0x7c00u : size < 0x38800000u ? small : normal;
  return top_f32(a) >> 16 & 0x8000u | bits;
}

//: bf16_to_f32
float bf16_to_f32(uint a) { return uintBitsToFloat(a << 16); }

//: f32_to_bf16
uint f32_to_bf16(float a) {
  uint bits = top_f32(a);
  return isnan_f32(a) ? 0x7fc0u : (bits + 0x7fffu + (bits >> 16 & 1u)) >> 16;
}
