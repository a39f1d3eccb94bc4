// Trigonometry. The series are Taylor's, cut where the rest is below an ulp.

//: two_over_pi
// Its first bits, after a word of zeros.
const uint64_t two_over_pi[21] = uint64_t[](
  0UL, 0xa2f9836e4e441529UL, 0xfc2757d1f534ddc0UL, 0xdb6295993c439041UL, 0xfe5163abdebbc561UL, 0xb7246e3a424dd2e0UL,
  0x06492eea09d1921cUL, 0xfe1deb1cb129a73eUL, 0xe88235f52ebb4484UL, 0xe99c7026b45f7e41UL, 0x3991d639835339f4UL,
  0x9c845f8bbdf9283bUL, 0x1ff897ffde05980fUL, 0xef2f118b5a0a6d1fUL, 0x6d367ecf27cb09b7UL, 0x4f463f669e5fea2dUL,
  0x7527bac7ebe5f17bUL, 0x3d0739f78a5292eaUL, 0x6bfb5fb11f8d5d08UL, 0x56033046fc7b6babUL, 0xf0cfbc209af4361dUL);

//: two_over_pi_from
uint64_t two_over_pi_from(int bit) {
  return two_over_pi[bit >> 6] << (bit & 63) | two_over_pi[(bit >> 6) + 1] >> 1 >> (63 - (bit & 63));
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
  double fraction = double(int64_t(high << 2 | low >> 62)) + double(low << 2) * power_f64(-64);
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
