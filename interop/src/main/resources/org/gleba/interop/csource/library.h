/* Each paragraph is compiled only if device code uses a name on its first line, and the user declares none of them.
   Its own names are reserved ones, which no define of the user's can change. */

// FILE
typedef struct _IO_FILE FILE;

// time_t
typedef long time_t;

// cublasHandle_t
typedef struct cublasContext* cublasHandle_t;

// cublasLtHandle_t
typedef struct cublasLtContext* cublasLtHandle_t;

// cudnnHandle_t
typedef struct cudnnContext* cudnnHandle_t;

// cusparseHandle_t
typedef struct cusparseContext* cusparseHandle_t;

// curandGenerator_t
typedef struct curandGenerator_st* curandGenerator_t;

// cufftHandle cufftReal cufftDoubleReal cufftComplex cufftDoubleComplex
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef float2 cufftComplex;
typedef double2 cufftDoubleComplex;

// CUdeviceptr
typedef unsigned long long CUdeviceptr;

// CUtensorMap
typedef struct alignas(64) CUtensorMap_st { unsigned long long opaque[16]; } CUtensorMap;

// std::size_t
typedef decltype(sizeof(0)) size_t;

// std::ptrdiff_t
using ::ptrdiff_t;

// std::nullptr_t
typedef decltype(nullptr) nullptr_t;

// std::acos std::acosf std::acosh std::acoshf std::asin std::asinf std::asinh std::asinhf
using ::acos; using ::acosf; using ::acosh; using ::acoshf; using ::asin; using ::asinf; using ::asinh;
using ::asinhf;

// std::atan std::atanf std::atan2 std::atan2f std::atanh std::atanhf std::cbrt std::cbrtf
using ::atan; using ::atanf; using ::atan2; using ::atan2f; using ::atanh; using ::atanhf; using ::cbrt;
using ::cbrtf;

// std::ceil std::ceilf std::copysign std::copysignf std::cos std::cosf std::cosh std::coshf
using ::ceil; using ::ceilf; using ::copysign; using ::copysignf; using ::cos; using ::cosf; using ::cosh;
using ::coshf;

// std::erf std::erff std::erfc std::erfcf std::exp std::expf std::exp2 std::exp2f
using ::erf; using ::erff; using ::erfc; using ::erfcf; using ::exp; using ::expf; using ::exp2; using ::exp2f;

// std::expm1 std::expm1f std::fabs std::fabsf std::fdim std::fdimf std::floor std::floorf
using ::expm1; using ::expm1f; using ::fabs; using ::fabsf; using ::fdim; using ::fdimf; using ::floor;
using ::floorf;

// std::fma std::fmaf std::fmax std::fmaxf std::fmin std::fminf std::fmod std::fmodf
using ::fma; using ::fmaf; using ::fmax; using ::fmaxf; using ::fmin; using ::fminf; using ::fmod; using ::fmodf;

// std::frexp std::frexpf std::hypot std::hypotf std::ilogb std::ilogbf std::ldexp std::ldexpf
using ::frexp; using ::frexpf; using ::hypot; using ::hypotf; using ::ilogb; using ::ilogbf; using ::ldexp;
using ::ldexpf;

// std::lgamma std::lgammaf std::llrint std::llrintf std::llround std::llroundf std::log std::logf
using ::lgamma; using ::lgammaf; using ::llrint; using ::llrintf; using ::llround; using ::llroundf; using ::log;
using ::logf;

// std::log10 std::log10f std::log1p std::log1pf std::log2 std::log2f std::logb std::logbf
using ::log10; using ::log10f; using ::log1p; using ::log1pf; using ::log2; using ::log2f; using ::logb;
using ::logbf;

// std::lrint std::lrintf std::lround std::lroundf std::modf std::modff std::nan std::nanf
using ::lrint; using ::lrintf; using ::lround; using ::lroundf; using ::modf; using ::modff; using ::nan;
using ::nanf;

// std::nearbyint std::nearbyintf std::nextafter std::nextafterf std::pow std::powf std::remainder std::remainderf
using ::nearbyint; using ::nearbyintf; using ::nextafter; using ::nextafterf; using ::pow; using ::powf;
using ::remainder; using ::remainderf;

// std::remquo std::remquof std::rint std::rintf std::round std::roundf std::scalbn std::scalbnf
using ::remquo; using ::remquof; using ::rint; using ::rintf; using ::round; using ::roundf; using ::scalbn;
using ::scalbnf;

// std::sin std::sinf std::sinh std::sinhf std::sqrt std::sqrtf std::tan std::tanf
using ::sin; using ::sinf; using ::sinh; using ::sinhf; using ::sqrt; using ::sqrtf; using ::tan; using ::tanf;

// std::tanh std::tanhf std::tgamma std::tgammaf std::trunc std::truncf
using ::tanh; using ::tanhf; using ::tgamma; using ::tgammaf; using ::trunc; using ::truncf;

// std::abs std::labs std::llabs
using ::abs; using ::labs; using ::llabs;

// std::isfinite std::isinf std::isnan std::signbit
using ::isfinite; using ::isinf; using ::isnan; using ::signbit;

// std::printf std::malloc std::free std::memcpy std::memset
using ::printf; using ::malloc; using ::free; using ::memcpy; using ::memset;

// std::integral_constant std::bool_constant std::true_type std::false_type
template <class _T, _T _V> struct integral_constant {
    static constexpr _T value = _V;
    typedef _T value_type;
    typedef integral_constant type;
    constexpr operator _T() const { return _V; }
    constexpr _T operator()() const { return _V; }
};
template <bool _B> using bool_constant = integral_constant<bool, _B>;
typedef bool_constant<true> true_type;
typedef bool_constant<false> false_type;

// std::enable_if std::enable_if_t
template <bool _B, class _T = void> struct enable_if {};
template <class _T> struct enable_if<true, _T> { typedef _T type; };
template <bool _B, class _T = void> using enable_if_t = typename enable_if<_B, _T>::type;

// std::conditional std::conditional_t
template <bool _B, class _T, class _U> struct conditional { typedef _T type; };
template <class _T, class _U> struct conditional<false, _T, _U> { typedef _U type; };
template <bool _B, class _T, class _U> using conditional_t = typename conditional<_B, _T, _U>::type;

// std::void_t
template <class...> using void_t = void;

// std::declval
template <class _T> _T&& declval();

// std::is_same std::is_same_v
template <class _T, class _U> struct is_same : false_type {};
template <class _T> struct is_same<_T, _T> : true_type {};
#if __cplusplus >= 201402L
template <class _T, class _U> constexpr bool is_same_v = is_same<_T, _U>::value;
#endif

// std::remove_const std::remove_const_t
template <class _T> struct remove_const { typedef _T type; };
template <class _T> struct remove_const<const _T> { typedef _T type; };
template <class _T> using remove_const_t = typename remove_const<_T>::type;

// std::remove_cv std::remove_cv_t
template <class _T> struct remove_cv { typedef _T type; };
template <class _T> struct remove_cv<const _T> { typedef _T type; };
template <class _T> struct remove_cv<volatile _T> { typedef _T type; };
template <class _T> struct remove_cv<const volatile _T> { typedef _T type; };
template <class _T> using remove_cv_t = typename remove_cv<_T>::type;

// std::remove_reference std::remove_reference_t
template <class _T> struct remove_reference { typedef _T type; };
template <class _T> struct remove_reference<_T&> { typedef _T type; };
template <class _T> struct remove_reference<_T&&> { typedef _T type; };
template <class _T> using remove_reference_t = typename remove_reference<_T>::type;

// std::remove_pointer std::remove_pointer_t
template <class _T> struct remove_pointer { typedef _T type; };
template <class _T> struct remove_pointer<_T*> { typedef _T type; };
template <class _T> struct remove_pointer<_T* const> { typedef _T type; };
template <class _T> using remove_pointer_t = typename remove_pointer<_T>::type;

// std::decay std::decay_t
template <class _T> _T __decayed(_T);
template <class _T> struct decay { typedef decltype(__decayed(declval<_T>())) type; };
template <class _T> using decay_t = typename decay<_T>::type;

// std::common_type std::common_type_t
template <class _T, class _U> struct common_type : decay<decltype(true ? declval<_T>() : declval<_U>())> {};
template <class _T, class _U> using common_type_t = typename common_type<_T, _U>::type;

// std::make_unsigned std::make_unsigned_t
template <class _T> struct make_unsigned { typedef _T type; };
template <> struct make_unsigned<char> { typedef unsigned char type; };
template <> struct make_unsigned<signed char> { typedef unsigned char type; };
template <> struct make_unsigned<short> { typedef unsigned short type; };
template <> struct make_unsigned<int> { typedef unsigned int type; };
template <> struct make_unsigned<long> { typedef unsigned long type; };
template <> struct make_unsigned<long long> { typedef unsigned long long type; };
template <class _T> using make_unsigned_t = typename make_unsigned<_T>::type;

// std::make_signed std::make_signed_t
template <class _T> struct make_signed { typedef _T type; };
template <> struct make_signed<char> { typedef signed char type; };
template <> struct make_signed<unsigned char> { typedef signed char type; };
template <> struct make_signed<unsigned short> { typedef short type; };
template <> struct make_signed<unsigned int> { typedef int type; };
template <> struct make_signed<unsigned long> { typedef long type; };
template <> struct make_signed<unsigned long long> { typedef long long type; };
template <class _T> using make_signed_t = typename make_signed<_T>::type;

// std::__is_one_of
template <class _T, class... _U> struct __is_one_of : false_type {};
template <class _T, class _U, class... _V> struct __is_one_of<_T, _U, _V...>
    : bool_constant<is_same<remove_cv_t<_T>, _U>::value || __is_one_of<_T, _V...>::value> {};

// std::is_void std::is_void_v
template <class _T> struct is_void : __is_one_of<_T, void> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_void_v = is_void<_T>::value;
#endif

// std::is_floating_point std::is_floating_point_v
template <class _T> struct is_floating_point : __is_one_of<_T, float, double, long double> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_floating_point_v = is_floating_point<_T>::value;
#endif

// std::is_unsigned std::is_unsigned_v
template <class _T> struct is_unsigned : __is_one_of<_T, bool, unsigned char, unsigned short, unsigned,
    unsigned long, unsigned long long> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_unsigned_v = is_unsigned<_T>::value;
#endif

// std::is_signed std::is_signed_v
template <class _T> struct is_signed : __is_one_of<_T, conditional_t<(char(-1) < 0), char, int>, signed char,
    short, int, long, long long, float, double, long double> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_signed_v = is_signed<_T>::value;
#endif

// std::is_arithmetic std::is_arithmetic_v
template <class _T> struct is_arithmetic : bool_constant<is_signed<_T>::value || is_unsigned<_T>::value
    || __is_one_of<_T, char, wchar_t, char16_t, char32_t>::value> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_arithmetic_v = is_arithmetic<_T>::value;
#endif

// std::is_integral std::is_integral_v
template <class _T> struct is_integral : bool_constant<is_arithmetic<_T>::value && !is_floating_point<_T>::value> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_integral_v = is_integral<_T>::value;
#endif

// std::is_pointer std::is_pointer_v
template <class _T> struct is_pointer : bool_constant<!is_same<remove_pointer_t<_T>, _T>::value> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_pointer_v = is_pointer<_T>::value;
#endif

// std::is_const std::is_const_v
template <class _T> struct is_const : is_same<const _T, _T> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_const_v = is_const<_T>::value;
#endif

// std::is_enum std::is_enum_v
template <class _T> struct is_enum : bool_constant<__is_enum(_T)> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_enum_v = is_enum<_T>::value;
#endif

// std::is_class std::is_class_v
template <class _T> struct is_class : bool_constant<__is_class(_T)> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_class_v = is_class<_T>::value;
#endif

// std::is_trivially_copyable std::is_trivially_copyable_v
template <class _T> struct is_trivially_copyable : bool_constant<__is_trivially_copyable(_T)> {};
#if __cplusplus >= 201402L
template <class _T> constexpr bool is_trivially_copyable_v = is_trivially_copyable<_T>::value;
#endif

// std::numeric_limits
template <class _T> struct numeric_limits {
    static_assert(is_integral<_T>::value, "numeric_limits takes an integer, float or double");
    static constexpr bool is_specialized = true, is_integer = true, is_signed = _T(-1) < _T(1), has_infinity = false;
    static constexpr int digits = is_same<_T, bool>::value ? 1 : 8 * sizeof(_T) - is_signed;
    static constexpr _T max() { return _T(~0ULL >> (64 - digits)); }
    static constexpr _T min() { return is_signed ? _T(~max()) : _T(0); }
    static constexpr _T lowest() { return min(); }
    static constexpr _T epsilon() { return 0; }
    static constexpr _T infinity() { return 0; }
};
template <class _T> struct numeric_limits<const _T> : numeric_limits<_T> {};
template <> struct numeric_limits<float> {
    static constexpr bool is_specialized = true, is_integer = false, is_signed = true, has_infinity = true;
    static constexpr int digits = 24;
    static constexpr float min() { return 1.17549435e-38F; }
    static constexpr float max() { return 3.40282347e+38F; }
    static constexpr float lowest() { return -max(); }
    static constexpr float epsilon() { return 1.19209290e-7F; }
    static constexpr float denorm_min() { return 1.40129846e-45F; }
    static constexpr float infinity() { return 1.0f / 0.0f; }
    static constexpr float quiet_NaN() { return 0.0f / 0.0f; }
};
template <> struct numeric_limits<double> {
    static constexpr bool is_specialized = true, is_integer = false, is_signed = true, has_infinity = true;
    static constexpr int digits = 53;
    static constexpr double min() { return 2.2250738585072014e-308; }
    static constexpr double max() { return 1.7976931348623157e+308; }
    static constexpr double lowest() { return -max(); }
    static constexpr double epsilon() { return 2.2204460492503131e-16; }
    static constexpr double denorm_min() { return 4.9406564584124654e-324; }
    static constexpr double infinity() { return 1.0 / 0.0; }
    static constexpr double quiet_NaN() { return 0.0 / 0.0; }
};

// std::min
template <class _T> constexpr const _T& min(const _T& __a, const _T& __b) { return __b < __a ? __b : __a; }

// std::max
template <class _T> constexpr const _T& max(const _T& __a, const _T& __b) { return __a < __b ? __b : __a; }

// std::clamp
template <class _T> constexpr const _T& clamp(const _T& __x, const _T& __low, const _T& __high) {
    return __x < __low ? __low : __high < __x ? __high : __x;
}

// std::swap
template <class _T> __device__ void swap(_T& __a, _T& __b) { _T __old = __a; __a = __b; __b = __old; }

// std::pair std::make_pair
template <class _T, class _U> struct pair { _T first; _U second; };
template <class _T, class _U> constexpr pair<_T, _U> make_pair(_T __a, _U __b) { return {__a, __b}; }

// std::array
template <class _T, size_t _N> struct array {
    typedef _T value_type;
    _T __items[_N];
    constexpr size_t size() const { return _N; }
    constexpr const _T& operator[](size_t __i) const { return __items[__i]; }
    __device__ _T& operator[](size_t __i) { return __items[__i]; }
    __device__ _T* data() { return __items; }
    __device__ const _T* data() const { return __items; }
    __device__ _T* begin() { return __items; }
    __device__ const _T* begin() const { return __items; }
    __device__ _T* end() { return __items + _N; }
    __device__ const _T* end() const { return __items + _N; }
};
