// Trigonometry. The series are Taylor's, cut where the rest is below an ulp.

//: two_over_pi
// Its first bits, after 64 zeros. Of a constant array, each thread might get a copy.
uniform uvec2 two_over_pi[21] = uvec2[](
  uvec2(0u), uvec2(0x4e441529u, 0xa2f9836eu), uvec2(0xf534ddc0u, 0xfc2757d1u),
  uvec2(0x3c439041u, 0xdb629599u), uvec2(0xdebbc561u, 0xfe5163abu), uvec2(0x424dd2e0u, 0xb7246e3au),
  uvec2(0x09d1921cu, 0x06492eeau), uvec2(0xb129a73eu, 0xfe1deb1cu), uvec2(0x2ebb4484u, 0xe88235f5u),
  uvec2(0xb45f7e41u, 0xe99c7026u), uvec2(0x835339f4u, 0x3991d639u), uvec2(0xbdf9283bu, 0x9c845f8bu),
  uvec2(0xde05980fu, 0x1ff897ffu), uvec2(0x5a0a6d1fu, 0xef2f118bu), uvec2(0x27cb09b7u, 0x6d367ecfu),
  uvec2(0x9e5fea2du, 0x4f463f66u), uvec2(0xebe5f17bu, 0x7527bac7u), uvec2(0x8a5292eau, 0x3d0739f7u),
  uvec2(0x1f8d5d08u, 0x6bfb5fb1u), uvec2(0xfc7b6babu, 0x56033046u), uvec2(0x9af4361du, 0xf0cfbc20u));

//: two_over_pi_from
uint64_t two_over_pi_from(int bit) {
  uint64_t first = packUint2x32(two_over_pi[bit >> 6]);
  uint64_t second = packUint2x32(two_over_pi[(bit >> 6) + 1]);
  return first << (bit & 63) | second >> 1 >> (63 - (bit & 63));
}

//: reduce_large
// Multiplies the mantissa by just those bits of 2 / pi that neither make whole turns nor are too small to matter.
double reduce_large(double a, out int quarters) {
  uint64_t m = bits_as_u64(a) & 0xfffffffffffffUL | 0x10000000000000UL;
  int bit = clamp(exponent_f64(a), 0, 1023) + 10;
  uint64_t middle = two_over_pi_from(bit + 64);
  uint64_t carried = mul_high_u64(m, two_over_pi_from(bit + 128));
  uint64_t low = m * middle + carried;
  uint64_t high = m * two_over_pi_from(bit) + mul_high_u64(m, middle) + (low < carried ? 1UL : 0UL);
  quarters = int((high + 0x2000000000000000UL) >> 62);
  double fraction = long_to_f64(int64_t(high << 2 | low >> 62)) + long_to_f64(low << 2) * power_f64(-64);
  return fraction * power_f64(-64) * 1.5707963267948966LF;
}

//: reduce_angle
// The r up to pi / 4 for which |x| = quarters pi / 2 + r.
double reduce_angle(double x, out int quarters) {
  double a = abs_f64(x);
  double whole = roundEven(a * 0.6366197723675814LF);
  precise double r = a - whole * 1.5707963267341256LF - whole * 6.077100506303966e-11LF - whole * 2.0222662487959506e-21LF;
  quarters = int(whole);
  if (exponent_f64(a) >= 20) r = finite_f64(a) ? reduce_large(a, quarters) : nan_f64;
  return r;
}

//: sin_series_f32
// (sin(r) - r) / r^3 for z = r^2.
float sin_series_f32(float z) {
  float p = 2.7557319e-06;
  p = fma(p, z, -0.0001984127);
  p = fma(p, z, 0.008333334);
  return fma(p, z, -0.16666667);
}

//: sin_series_f64
// (sin(r) - r) / r^3 for z = r^2.
double sin_series_f64(double z) {
  double p = 2.8114572543455206e-15LF;
  p = fma(p, z, -7.647163731819816e-13LF);
  p = fma(p, z, 1.6059043836821613e-10LF);
  p = fma(p, z, -2.505210838544172e-08LF);
  p = fma(p, z, 2.7557319223985893e-06LF);
  p = fma(p, z, -0.0001984126984126984LF);
  p = fma(p, z, 0.008333333333333333LF);
  return fma(p, z, -0.16666666666666666LF);
}

//: cos_series_f32
// (cos(r) - 1) / r^2 for z = r^2.
float cos_series_f32(float z) {
  float p = -2.755732e-07;
  p = fma(p, z, 2.4801588e-05);
  p = fma(p, z, -0.0013888889);
  p = fma(p, z, 0.041666668);
  return fma(p, z, -0.5);
}

//: cos_series_f64
// (cos(r) - 1) / r^2 for z = r^2.
double cos_series_f64(double z) {
  double p = 4.779477332387385e-14LF;
  p = fma(p, z, -1.1470745597729725e-11LF);
  p = fma(p, z, 2.08767569878681e-09LF);
  p = fma(p, z, -2.755731922398589e-07LF);
  p = fma(p, z, 2.48015873015873e-05LF);
  p = fma(p, z, -0.001388888888888889LF);
  p = fma(p, z, 0.041666666666666664LF);
  return fma(p, z, -0.5LF);
}

//: turned_sin_T f32 f64
// sin(quarters pi / 2 + r)
T turned_sin_T(T r, int quarters) {
  T z = r * r;
  precise T value = (quarters & 1) == 0 ? fma(r * z, sin_series_T(z), r) : fma(z, cos_series_T(z), T(1));
  return (quarters & 2) == 0 ? value : neg_T(value);
}

//: sin_T f32 f64
T sin_T(T x) {
  int quarters;
  T r = T(reduce_angle(double(x), quarters));
  return turned_sin_T(r, negative_T(x) ? quarters + 2 : quarters);
}

//: cos_T f32 f64
T cos_T(T x) {
  int quarters;
  T r = T(reduce_angle(double(x), quarters));
  return turned_sin_T(r, quarters + 1);
}

//: tan_T f32 f64
T tan_T(T x) {
  int quarters;
  T r = T(reduce_angle(double(x), quarters));
  return div_T(turned_sin_T(r, negative_T(x) ? quarters + 2 : quarters), turned_sin_T(r, quarters + 1));
}

//: atan_series_f32
// (atan(u) - u) / u^3 for z = u^2, up to tan(pi / 8).
float atan_series_f32(float z) {
  float p = 0.05882353;
  p = fma(p, z, -0.06666667);
  p = fma(p, z, 0.07692308);
  p = fma(p, z, -0.09090909);
  p = fma(p, z, 0.11111111);
  p = fma(p, z, -0.14285715);
  p = fma(p, z, 0.2);
  return fma(p, z, -0.33333334);
}

//: atan_series_f64
// (atan(u) - u) / u^3 for z = u^2, up to tan(pi / 8).
double atan_series_f64(double z) {
  double p = 0.024390243902439025LF;
  p = fma(p, z, -0.02564102564102564LF);
  p = fma(p, z, 0.02702702702702703LF);
  p = fma(p, z, -0.02857142857142857LF);
  p = fma(p, z, 0.030303030303030304LF);
  p = fma(p, z, -0.03225806451612903LF);
  p = fma(p, z, 0.034482758620689655LF);
  p = fma(p, z, -0.037037037037037035LF);
  p = fma(p, z, 0.04LF);
  p = fma(p, z, -0.043478260869565216LF);
  p = fma(p, z, 0.047619047619047616LF);
  p = fma(p, z, -0.05263157894736842LF);
  p = fma(p, z, 0.058823529411764705LF);
  p = fma(p, z, -0.06666666666666667LF);
  p = fma(p, z, 0.07692307692307693LF);
  p = fma(p, z, -0.09090909090909091LF);
  p = fma(p, z, 0.1111111111111111LF);
  p = fma(p, z, -0.14285714285714285LF);
  p = fma(p, z, 0.2LF);
  return fma(p, z, -0.3333333333333333LF);
}

//: atan2_T f32 f64
T atan2_T(T y, T x) {
  if (isnan_T(x) || isnan_T(y)) return nan_T;
  T low = min(abs_T(x), abs_T(y));
  T high = max(abs_T(x), abs_T(y));
  T t = low == 0.0 ? low : low == high ? T(1) : div_T(low, high);
  // The angle is some eighths of a turn, and the small one whose tangent is u.
  int eighths = t > 0.41421356 ? 1 : 0;
  T u = eighths == 1 ? (t - 1.0) / (t + 1.0) : t;
  if (abs_T(y) > abs_T(x)) {
    eighths = 2 - eighths;
    u = -u;
  }
  if (negative_T(x)) {
    eighths = 4 - eighths;
    u = -u;
  }
  precise T angle = T(eighths) * T(0.7853981633974483LF) + fma(u * u * u, atan_series_T(u * u), u);
  return copysign_T(angle, y);
}

//: atan_T f32 f64
T atan_T(T x) { return atan2_T(x, T(1)); }

//: other_side_T f32 f64
// sqrt(1 - x^2)
T other_side_T(T x) { return sqrt_T(mul_T(sub_T(T(1), x), add_T(T(1), x))); }

//: asin_T f32 f64
T asin_T(T x) { return atan2_T(x, other_side_T(x)); }

//: acos_T f32 f64
T acos_T(T x) { return atan2_T(other_side_T(x), x); }
