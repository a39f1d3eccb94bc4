// Describes types as constant text, which is read back from the PTX. TypeText.java has the grammar.
// Prelude.java defines __GLEBA_MOST_FIELDS before this, and uses __GLEBA_FIELDS for each number of fields after it.
namespace __gleba {
typedef unsigned long long Count;
template <bool> struct Only {};
template <> struct Only<true> { typedef int type; };
template <int N> struct Number { enum { value = N }; };
template <class T> struct Bare { typedef T type; enum { fixed = false }; };
template <class T> struct Bare<const T> { typedef T type; enum { fixed = true }; };
template <class T> struct Bare<volatile T> : Bare<T> {};
template <class T> struct Bare<const volatile T> : Bare<const T> {};

// With nowhere to put the letters, it counts them.
struct Text {
    char *letters;
    Count length;
    __device__ constexpr void put(char letter) { if (letters) letters[length] = letter; length++; }
    __device__ constexpr void digits(Count n) { if (n > 9) digits(n / 10); put('0' + n % 10); }
    __device__ constexpr void put(char letter, Count n) { put(letter); digits(n); put(' '); }
    __device__ constexpr void name(const char *s) { while (*s++ != '=') {} while (*s) put(*s++); put('\n'); }
};
template <class T> __device__ constexpr const char *spelling() { return __PRETTY_FUNCTION__; }
template <class T> __device__ auto sized(int) -> Number<sizeof(T) != 0>;
template <class T> __device__ Number<0> sized(long);
template <class T> __device__ auto integral(int) -> Number<T(1) % 2>;
template <class T> __device__ Number<0> integral(long);
template <class T> __device__ auto real(int) -> Number<T(0.5) != T(0)>;
template <class T> __device__ Number<0> real(long);

template <class T, bool Deep> struct Type;
template <class T, bool Deep> using Plain = Type<typename Bare<T>::type, Deep>;

// Addresses within it can be compared, but not subtracted. It takes device memory, so huge structs are left whole.
template <class T> union Room { char bytes[sizeof(T)]; T value; };
template <class T> struct Nowhere { static const Room<T> room; };

// A bit-field arrives as a copy, which is not found. Calling this makes the attempt no constant, and so not viable.
__device__ inline void giveUp() {}
template <class T, class F> __device__ constexpr void field(Text &text, Count &at, const F &value) {
    while (at < sizeof(T) && &Nowhere<T>::room.bytes[at] != (const volatile void *)__builtin_addressof(value)) at++;
    if (at >= sizeof(T)) giveUp();
    text.put('@', at);
    Plain<F, true>::write(text);
    at += sizeof(F);
}
template <class T, class... F> __device__ constexpr void fields(Text &text, const F &...values) {
    Count at = 0;
    (field<T>(text, at, values), ...);
}

// Each pair of braces starts one field, even an array, so the most that a struct takes is its number of fields.
template <int N> struct Fields {};
template <class T, int N> __device__ auto takes(int) -> decltype(Fields<N>::template fit<T>(), Number<1>());
template <class T, int N> __device__ Number<0> takes(long);
template <class T, int N = 0> __device__ constexpr int arity() {
    if constexpr (decltype(takes<T, N + 1>(0))::value) return arity<T, N + 1>();
    else return N;
}
#define __GLEBA_LIST(...) __VA_ARGS__
#define __GLEBA_FIELDS(N, BRACES, ...) \
    template <> struct __gleba::Fields<N> { \
        template <class T> __device__ static auto fit() -> decltype(void(T{__GLEBA_LIST BRACES})); \
        template <class T> __device__ static constexpr void write(Text &text) { \
            auto &[__VA_ARGS__] = Nowhere<T>::room.value; \
            fields<T>(text, __VA_ARGS__); \
        } \
    };

template <class T> struct BaseOf {
    template <class B, typename Only<__is_base_of(B, T)>::type = 0> __device__ operator B() const;
};
template <class T> __device__ auto derived(int) -> decltype(T{BaseOf<T>()}, Number<1>());
template <class T> __device__ Number<0> derived(long);
template <class T> __device__ constexpr bool rehearse() {
    Text text{};
    Fields<arity<T>()>::template write<T>(text);
    return true;
}
template <class T> __device__ auto splits(int) -> Number<rehearse<T>()>;
template <class T> __device__ Number<0> splits(long);
template <class T> __device__ constexpr void members(Text &text) {
    if constexpr (__is_union(T) || !__is_aggregate(T) || sizeof(T) > (1 << 20)) return;
    else if constexpr (arity<T>() == 0 || decltype(derived<T>(0))::value) return;
    else if constexpr (arity<T>() > __GLEBA_MOST_FIELDS) text.put('+');
    else if constexpr (decltype(splits<T>(0))::value) Fields<arity<T>()>::template write<T>(text);
}

template <class T, bool Deep> struct Type {
    __device__ static constexpr void write(Text &text) {
        if constexpr (!decltype(sized<T>(0))::value) {
            text.put('v');
        } else if constexpr (__is_enum(T)) {
            Type<__underlying_type(T), Deep>::write(text);
        } else if constexpr (__is_class(T) || __is_union(T)) {
            text.put('s', sizeof(T));
            text.name(spelling<T>());
            if constexpr (Deep) members<T>(text);
            text.put('.');
        } else if constexpr (decltype(integral<T>(0))::value) {
            text.put(T(-1) < T(1) ? 'i' : 'u', sizeof(T));
        } else if constexpr (decltype(real<T>(0))::value) {
            text.put('f', sizeof(T));
        } else {
            text.put('x', sizeof(T));
            text.name(spelling<T>());
        }
    }
};
template <char Letter> struct Mark { __device__ static constexpr void write(Text &text) { text.put(Letter); } };
template <bool Deep> struct Type<bool, Deep> : Mark<'b'> {};
template <bool Deep> struct Type<decltype(nullptr), Deep> : Mark<'n'> {};
template <bool Deep> struct Type<__gleba_handle<0>, Deep> : Mark<'t'> {};
template <bool Deep> struct Type<__gleba_handle<1>, Deep> : Mark<'w'> {};
template <class T, bool Deep> struct Type<T *, Deep> : Mark<'p'> {};
template <class T, bool Deep> struct Type<T *__restrict__, Deep> : Mark<'p'> {};
template <class T, Count N, bool Deep> struct Type<T[N], Deep> {
    __device__ static constexpr void write(Text &text) { text.put('a', N); Plain<T, Deep>::write(text); }
};

// Only a parameter's own pointer is followed, so a struct that points to itself has an end.
template <class T, bool Deep> struct Parameter : Plain<T, Deep> {};
template <class T, bool Deep> struct Parameter<T *, Deep> {
    __device__ static constexpr void write(Text &text) {
        text.put(Bare<T>::fixed ? 'C' : 'P');
        Plain<T, Deep>::write(text);
    }
};
template <class T, bool Deep> struct Parameter<T *__restrict__, Deep> : Parameter<T *, Deep> {};
template <class T, bool Deep> struct Parameter<T &, Deep> {
    __device__ static constexpr void write(Text &text) { text.put('x', 8); text.name(spelling<T &>()); }
};

template <class Address, bool Deep> struct Subject;
template <class T, bool Deep> struct Subject<T *, Deep> : Plain<T, Deep> {};
template <bool Deep, class... P> struct Subject<void (*)(P...), Deep> {
    __device__ static constexpr void write(Text &text) { (Parameter<P, Deep>::write(text), ...); }
};
template <bool Deep, class... P> struct Subject<void (*)(P...) noexcept, Deep> : Subject<void (*)(P...), Deep> {};

template <class S> __device__ constexpr Count measure() { Text text{}; S::write(text); return text.length; }
template <class S> struct Letters {
    char letters[measure<S>() + 1] = {};
    __device__ constexpr Letters() { Text text{letters, 0}; S::write(text); text.put(';'); }
};
template <bool Deep, class Address> using Description = Letters<Subject<Address, Deep>>;
template <bool Deep, class Address> __device__ Description<Deep, Address> description;
}
