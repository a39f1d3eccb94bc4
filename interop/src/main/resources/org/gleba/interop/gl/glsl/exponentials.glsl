// Exponentials, logarithms and what is made of them. The series are Taylor's, cut where the rest is below an ulp.

//: ln2_f32
// In two parts, of which the first times any exponent is exact.
const vec2 ln2_f32 = vec2(0.69314575, 1.4286068e-06);

//: ln2_f64
#define ln2_f64 dvec2(0.6931471803691238LF, 1.9082149292705877e-10LF)

//: exp_limit_f32
// Beyond it, exp is 0 or infinite.
const float exp_limit_f32 = 110.0;

//: exp_limit_f64
const double exp_limit_f64 = 760.0LF;

//: exp_series_f32
// (exp(z) - 1 - z) / z^2, up to ln(2) / 2.
float exp_series_f32(float z) {
  float p = 0.0001984127;
  p = fma(p, z, 0.0013888889);
  p = fma(p, z, 0.008333334);
  p = fma(p, z, 0.041666668);
  p = fma(p, z, 0.16666667);
  return fma(p, z, 0.5);
}

//: exp_series_f64
// (exp(z) - 1 - z) / z^2, up to ln(2) / 2.
double exp_series_f64(double z) {
  double p = 1.6059043836821613e-10LF;
  p = fma(p, z, 2.08767569878681e-09LF);
  p = fma(p, z, 2.505210838544172e-08LF);
  p = fma(p, z, 2.755731922398589e-07LF);
  p = fma(p, z, 2.7557319223985893e-06LF);
  p = fma(p, z, 2.48015873015873e-05LF);
  p = fma(p, z, 0.0001984126984126984LF);
  p = fma(p, z, 0.001388888888888889LF);
  p = fma(p, z, 0.008333333333333333LF);
  p = fma(p, z, 0.041666666666666664LF);
  p = fma(p, z, 0.16666666666666666LF);
  return fma(p, z, 0.5LF);
}

//: exp_reduce_T f32 f64
// The r for which x = k ln(2) + r + lost.
T exp_reduce_T(T x, out int k, out T lost) {
  T bounded = clamp(x, -exp_limit_T, exp_limit_T);
  T whole = roundEven(bounded * T(1.4426950408889634LF));
  precise T near = bounded - whole * ln2_T.x;
  precise T r = near - whole * ln2_T.y;
  precise T rounding = (near - r) - whole * ln2_T.y;
  k = int(whole);
  lost = rounding;
  return r;
}

//: exp_scaled_T f32 f64
// exp(r + extra) 2^k, where extra is tiny.
T exp_scaled_T(T r, T extra, int k) {
  T curve = r * r * exp_series_T(r);
  precise T sum = 1.0 + r;
  precise T result = sum + ((1.0 - sum + r) + fma(extra, sum + curve, curve));
  return scale_T(result, k);
}

//: exp_sum_T f32 f64
T exp_sum_T(T x, T extra) {
  int k;
  T lost;
  T r = exp_reduce_T(x, k, lost);
  return isnan_T(x) ? x : exp_scaled_T(r, lost + extra, k);
}

//: exp_T f32 f64
T exp_T(T x) { return exp_sum_T(x, T(0)); }

//: exp2_T f32 f64
T exp2_T(T x) {
  T bounded = clamp(x, -1.5 * exp_limit_T, 1.5 * exp_limit_T);
  T whole = roundEven(bounded);
  return isnan_T(x) ? x : exp_scaled_T(sub_T(bounded, whole) * T(0.6931471805599453LF), T(0), int(whole));
}

//: expm1_T f32 f64
T expm1_T(T x) {
  if (isnan_T(x) || x == 0.0) return x;
  int k;
  T lost;
  T r = exp_reduce_T(x, k, lost);
  T part = add_T(r, fma(r * r, exp_series_T(r), lost));
  T whole = power_T(clamp(k, -60, 60));
  return k > 60 ? scale_T(add_T(T(1), part), k) : add_T(sub_T(whole, T(1)), whole * part);
}

//: log_series_f32
// (2 atanh(s) - 2 s - 2 s^3 / 3) / s^5 for z = s^2, up to 0.03.
float log_series_f32(float z) {
  float p = 0.22222222;
  p = fma(p, z, 0.2857143);
  return fma(p, z, 0.4);
}

//: log_series_f64
// (2 atanh(s) - 2 s - 2 s^3 / 3) / s^5 for z = s^2, up to 0.03.
double log_series_f64(double z) {
  double p = 0.08LF;
  p = fma(p, z, 0.08695652173913043LF);
  p = fma(p, z, 0.09523809523809523LF);
  p = fma(p, z, 0.10526315789473684LF);
  p = fma(p, z, 0.11764705882352941LF);
  p = fma(p, z, 0.13333333333333333LF);
  p = fma(p, z, 0.15384615384615385LF);
  p = fma(p, z, 0.18181818181818182LF);
  p = fma(p, z, 0.2222222222222222LF);
  p = fma(p, z, 0.2857142857142857LF);
  return fma(p, z, 0.4LF);
}

//: log_reduce_T f32 f64
// The f near 0 for which x = (1 + f) 2^e.
T log_reduce_T(T x, out T e) {
  int k;
  T m = split_T(x, k);
  bool high = m > 1.4142135;
  e = T(high ? k + 1 : k);
  return sub_T(high ? m * 0.5 : m, T(1));
}

//: log_near_T f32 f64
// log(1 + f), by way of s = f / (2 + f).
T log_near_T(T f) {
  T s = f / (2.0 + f);
  T z = s * s;
  precise T r = f - s * (f - z * fma(z, log_series_T(z), T(0.6666666666666666LF)));
  return r;
}

//: log_checked_T f32 f64
T log_checked_T(T x, T usual) {
  return eq_T(x, zero_T) ? neg_T(inf_T) : negative_T(x) ? nan_T : finite_T(x) ? usual : x;
}

//: log_T f32 f64
T log_T(T x) {
  T e;
  T f = log_reduce_T(x, e);
  precise T r = e * ln2_T.x + (log_near_T(f) + e * ln2_T.y);
  return log_checked_T(x, r);
}

//: log2_T f32 f64
T log2_T(T x) {
  T e;
  T f = log_reduce_T(x, e);
  return log_checked_T(x, fma(log_near_T(f), T(1.4426950408889634LF), e));
}

//: log1p_T f32 f64
T log1p_T(T x) {
  precise T sum = 1.0 + x;
  precise T lost = (x - (sum - 1.0)) / sum;
  return eq_T(sum, T(1)) ? x : add_T(log_T(sum), finite_T(lost) ? lost : zero_T);
}

//: wide_product
// A pair of doubles stands for their sum.
dvec2 wide_product(dvec2 a, dvec2 b) {
  dvec2 product = exact_product(a.x, b.x);
  return dvec2(product.x, product.y + (a.x * b.y + a.y * b.x));
}

//: wide_sum
dvec2 wide_sum(dvec2 a, dvec2 b) {
  dvec2 sum = exact_sum(a.x, b.x);
  return exact_sum(sum.x, sum.y + (a.y + b.y));
}

//: wide_log
dvec2 wide_log(double x) {
  double e;
  double f = log_reduce_f64(x, e);
  dvec2 divisor = exact_sum(2.0LF, f);
  precise double rough = f / divisor.x;
  dvec2 back = wide_product(dvec2(rough, 0.0LF), divisor);
  dvec2 s = dvec2(rough, sub_f64(sub_f64(f, back.x), back.y) / divisor.x);
  dvec2 z = wide_product(s, s);
  dvec2 factor = wide_sum(dvec2(0.6666666666666666LF, 3.700743415417188e-17LF), dvec2(z.x * log_series_f64(z.x), 0.0LF));
  dvec2 near = wide_sum(2.0LF * s, wide_product(wide_product(s, z), factor));
  return wide_sum(exact_sum(e * ln2_f64.x, e * ln2_f64.y), near);
}

//: log10_f64
double log10_f64(double x) {
  dvec2 r = wide_product(wide_log(x), dvec2(0.4342944819032518LF, 1.098319650216765e-17LF));
  return log_checked_f64(x, add_f64(r.x, r.y));
}

//: log10_f32
float log10_f32(float x) { return float(log_f64(double(x)) * 0.4342944819032518LF); }

//: positive_pow_f32
float positive_pow_f32(float x, float y) { return float(exp_f64(double(y) * log_f64(double(x)))); }

//: positive_pow_f64
double positive_pow_f64(double x, double y) {
  dvec2 r = wide_product(wide_log(x), dvec2(clamp(y, -1e30LF, 1e30LF), 0.0LF));
  return exp_sum_f64(r.x, abs(r.x) < exp_limit_f64 ? r.y : 0.0LF);
}

//: pow_T f32 f64
T pow_T(T x, T y) {
  if (eq_T(y, zero_T) || eq_T(x, T(1))) return T(1);
  if (isnan_T(x) || isnan_T(y)) return nan_T;
  T size = abs_T(x);
  bool whole = eq_T(trunc(y), y);
  bool odd = whole && ne_T(mul_T(trunc(y * 0.5), T(2)), y);
  T r = T(1);
  if (size == 0.0 || !finite_T(x) || !finite_T(y)) {
    if (size != 1.0) r = (size > 1.0) != negative_T(y) ? inf_T : zero_T;
  } else {
    r = negative_T(x) && !whole ? nan_T : positive_pow_T(size, y);
  }
  return odd && negative_T(x) ? neg_T(r) : r;
}

//: half_exp_T f32 f64
// exp(a) / 2, also where exp(a) itself is too large.
T half_exp_T(T a) {
  int k;
  T lost;
  T r = exp_reduce_T(a, k, lost);
  return exp_scaled_T(r, lost, k - 1);
}

//: sinh_T f32 f64
T sinh_T(T x) {
  T a = abs_T(x);
  if (lt_T(T(40), a)) return copysign_T(half_exp_T(a), x);
  T t = expm1_T(a);
  return copysign_T(0.5 * (t + t / (t + 1.0)), x);
}

//: cosh_T f32 f64
T cosh_T(T x) {
  T h = half_exp_T(abs_T(x));
  return isnan_T(x) ? x : h + 0.25 / h;
}

//: tanh_T f32 f64
T tanh_T(T x) {
  T t = expm1_T(2.0 * min(abs_T(x), T(20)));
  return isnan_T(x) ? x : copysign_T(div_T(t, t + 2.0), x);
}

//: asinh_T f32 f64
T asinh_T(T x) {
  T a = abs_T(x);
  bool large = lt_T(T(1e9), a);
  T r = log1p_T(large ? a : a + a * a / (1.0 + sqrt_T(1.0 + a * a)));
  return copysign_T(large ? log_T(a) + T(0.6931471805599453LF) : r, x);
}

//: acosh_T f32 f64
T acosh_T(T x) {
  if (!le_T(T(1), x)) return nan_T;
  T t = sub_T(x, T(1));
  return x > 1e9 ? log_T(x) + T(0.6931471805599453LF) : log1p_T(t + sqrt_T(t * (t + 2.0)));
}

//: atanh_T f32 f64
T atanh_T(T x) {
  T a = abs_T(x);
  return le_T(a, T(1)) ? copysign_T(0.5 * log1p_T(div_T(a + a, sub_T(T(1), a))), x) : nan_T;
}

//: erf_series_f64
// erf(x) / x for z = x^2, up to 1.
double erf_series_f64(double z) {
  double p = 4.763348040515068e-18LF;
  p = fma(p, z, -9.063970842808673e-17LF);
  p = fma(p, z, 1.6342614095367152e-15LF);
  p = fma(p, z, -2.7835162072109212e-14LF);
  p = fma(p, z, 4.4632242632864775e-13LF);
  p = fma(p, z, -6.7113668551641105e-12LF);
  p = fma(p, z, 9.422759064650411e-11LF);
  p = fma(p, z, -1.2290555301717926e-09LF);
  p = fma(p, z, 1.4807192815879218e-08LF);
  p = fma(p, z, -1.6365844691234924e-07LF);
  p = fma(p, z, 1.6462114365889246e-06LF);
  p = fma(p, z, -1.492565035840625e-05LF);
  p = fma(p, z, 0.00012055332981789664LF);
  p = fma(p, z, -0.0008548327023450852LF);
  p = fma(p, z, 0.005223977625442188LF);
  p = fma(p, z, -0.026866170645131252LF);
  p = fma(p, z, 0.11283791670955126LF);
  p = fma(p, z, -0.37612638903183754LF);
  return fma(p, z, 1.1283791670955126LF);
}

//: erfc_tail
// From 0.75 on: the trapezoidal rule on exp(-t^2) / (t^2 + x^2) in steps of 1/2, less the share of its pole.
double erfc_tail(double a) {
  double x = min(a, 28.0LF);
  dvec2 square = exact_product(x, x);
  double sum = 0.0LF;
  sum += 4.4777324417183015e-19LF / (square.x + 42.25LF);
  sum += 2.3195228302435696e-16LF / (square.x + 36.0LF);
  sum += 7.287724095819692e-14LF / (square.x + 30.25LF);
  sum += 1.3887943864964021e-11LF / (square.x + 25.0LF);
  sum += 1.6052280551856116e-09LF / (square.x + 20.25LF);
  sum += 1.1253517471925912e-07LF / (square.x + 16.0LF);
  sum += 4.785117392129009e-06LF / (square.x + 12.25LF);
  sum += 0.00012340980408667956LF / (square.x + 9.0LF);
  sum += 0.0019304541362277093LF / (square.x + 6.25LF);
  sum += 0.01831563888873418LF / (square.x + 4.0LF);
  sum += 0.10539922456186433LF / (square.x + 2.25LF);
  sum += 0.36787944117144233LF / (square.x + 1.0LF);
  sum += 0.7788007830714049LF / (square.x + 0.25LF);
  double pole = x < 6.283185307179586LF ? 2.0LF / (exp_f64(2.0LF * 6.283185307179586LF * x) - 1.0LF) : 0.0LF;
  return (x * sum + 0.5LF / x) * 0.3183098861837907LF * exp_sum_f64(-square.x, -square.y) - pole;
}

//: erf_f64
double erf_f64(double x) {
  if (isnan_f64(x)) return x;
  return abs(x) < 1.0 ? mul_f64(x, erf_series_f64(x * x)) : copysign_f64(1.0LF - erfc_tail(abs(x)), x);
}

//: erfc_f64
double erfc_f64(double x) {
  if (isnan_f64(x)) return x;
  if (abs(x) < 0.75) return 1.0LF - x * erf_series_f64(x * x);
  double tail = erfc_tail(abs(x));
  return x < 0.0 ? 2.0LF - tail : tail;
}

//: erf_f32
float erf_f32(float x) { return float(erf_f64(double(x))); }

//: erfc_f32
float erfc_f32(float x) { return float(erfc_f64(double(x))); }
